package dev.sluice.admin.config;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Slice;
import dev.sluice.admin.service.Versions;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Member;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The secret store, for admins. A value goes in, and never comes out. It may be set before its entry exists. */
public final class SecretService {
    private final LiveConfiguration configuration;

    public record Listed(String name, String version) {}

    public SecretService(LiveConfiguration configuration) {
        this.configuration = configuration;
    }

    public Slice<Listed> list(Member member, EntryKey owner, Paging paging) {
        Snapshot snapshot = configuration.current();
        snapshot.permissions(member).requireAdmin();
        return paging.byKey(
                snapshot.sources().secrets().entrySet().stream()
                        .filter(secret -> secret.getKey().owner().equals(owner))
                        .map(secret -> new Listed(
                                secret.getKey().name(), secret.getValue().version()))
                        .toList(),
                Listed::name);
    }

    public Listed put(Member member, SecretKey key, @Nullable String version, Secret value) {
        Snapshot after = configuration.change(Actor.of(member), snapshot -> {
            snapshot.permissions(member).requireAdmin();
            try {
                Values.name(key.owner().name());
                Values.name(key.name());
            } catch (IllegalArgumentException e) {
                throw AdminException.invalid(String.valueOf(e.getMessage()));
            }
            StoredSecret old = snapshot.sources().secrets().get(key);
            Versions.require(old == null ? null : old.version(), version);
            return snapshot.sources().withSecret(key, value);
        });
        return new Listed(key.name(), stored(after, key).version());
    }

    /** Refused while its entry refers to it. */
    public void delete(Member member, SecretKey key, @Nullable String version) {
        configuration.change(Actor.of(member), snapshot -> {
            snapshot.permissions(member).requireAdmin();
            Versions.require(stored(snapshot, key).version(), version);
            return snapshot.sources().withSecret(key, null);
        });
    }

    private static StoredSecret stored(Snapshot snapshot, SecretKey key) {
        return Optional.ofNullable(snapshot.sources().secrets().get(key))
                .orElseThrow(() -> AdminException.notFound("secret", key.name()));
    }
}
