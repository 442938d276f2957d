package dev.sluice.core.vault;

import java.util.List;
import java.util.Optional;

/** Every write that changes something moves the revision. */
public interface OverrideStore {
    Optional<StoredOverride> find(GrantKey key);

    /** By the user's name. */
    List<StoredOverride> on(String server);

    List<StoredOverride> all();

    /** Replaces the user's earlier one. */
    void put(StoredOverride override);

    void remove(GrantKey key);

    /** Deletes the server's overrides, and adds to its revoked secrets. */
    void revoke(String server, List<byte[]> sealedDigests);

    List<byte[]> revokedSecrets(String server);
}
