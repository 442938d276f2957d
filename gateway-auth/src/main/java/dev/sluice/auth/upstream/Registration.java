package dev.sluice.auth.upstream;

import dev.sluice.core.registry.OAuthClient;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where users consent, and who Sluice is there.
 *
 * @param issuer null unless it was discovered, and likewise {@code resource} (RFC 8707)
 * @param namesIssuer whether its authorization responses say who sent them (RFC 9207)
 * @param dynamic whether Sluice registered itself
 */
record Registration(
        URI authorizeUrl,
        OAuthClient client,
        List<String> scopes,
        @Nullable String issuer,
        boolean namesIssuer,
        @Nullable String resource,
        boolean dynamic) {

    Form naming(Form form) {
        return resource == null ? form : form.with("resource", resource);
    }
}
