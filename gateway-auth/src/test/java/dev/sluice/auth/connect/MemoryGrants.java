package dev.sluice.auth.connect;

import dev.sluice.core.vault.GrantKey;
import dev.sluice.core.vault.GrantStore;
import dev.sluice.core.vault.StoredGrant;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Takes consents. Refreshing is not the connect flow's business. */
final class MemoryGrants implements GrantStore {
    final Map<GrantKey, StoredGrant> stored = new HashMap<>();

    @Override
    public Optional<StoredGrant> find(GrantKey key) {
        return Optional.ofNullable(stored.get(key));
    }

    @Override
    public boolean connect(StoredGrant grant) {
        boolean free = stored.values().stream()
                .noneMatch(other ->
                        other.login().equals(grant.login()) && !other.key().equals(grant.key()));
        if (free) {
            stored.put(grant.key(), grant);
        }
        return free;
    }

    @Override
    public boolean lease(GrantKey key, String version, Duration duration) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void release(GrantKey key, String version) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean replaceTokens(GrantKey key, String version, String newVersion, byte[] sealedTokens) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void end(GrantKey key, String version) {
        throw new UnsupportedOperationException();
    }
}
