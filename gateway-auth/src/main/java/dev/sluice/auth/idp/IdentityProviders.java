package dev.sluice.auth.idp;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The {@code identity_providers} section. */
public record IdentityProviders(Map<String, IdentityProvider> byIssuer) {
    public static IdentityProviders read(Section root) {
        Map<String, IdentityProvider> byIssuer = new LinkedHashMap<>();
        root.named("identity_providers", Values::name, (name, entry) -> {
            IdentityProvider provider = IdentityProvider.read(name, entry);
            IdentityProvider earlier = byIssuer.putIfAbsent(provider.issuer(), provider);
            if (earlier != null) {
                throw entry.error(
                        "issuer",
                        "is already the issuer of '%s'; list several audiences there instead"
                                .formatted(earlier.name()));
            }
            return provider;
        });
        return new IdentityProviders(Collections.unmodifiableMap(byIssuer));
    }

    /** Whether the entry is here, unchanged. */
    boolean include(IdentityProvider provider) {
        return provider.equals(byIssuer.get(provider.issuer()));
    }
}
