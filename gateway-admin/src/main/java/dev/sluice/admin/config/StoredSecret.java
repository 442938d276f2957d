package dev.sluice.admin.config;

import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Randoms;
import org.jspecify.annotations.Nullable;

/**
 * A value in the secret store.
 *
 * @param destination the only place where it may be sent; null until its first use
 */
public record StoredSecret(
        Secret value, String version, @Nullable String destination) {
    static StoredSecret of(Secret value) {
        return new StoredSecret(value, Randoms.id(), null);
    }
}
