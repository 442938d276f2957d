package dev.sluice.core.registry;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Connector;
import java.net.URI;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The authorization server that an upstream's users consent at. */
public sealed interface Authority {
    /** Its endpoints, and who Sluice is there. */
    record Known(URI authorizeUrl, OAuthClient client) implements Authority {}

    /** To be found from the upstream's own metadata. Without a client id, Sluice registers itself. Addresses are parsed as the entry's own are. */
    record Discovered(
            @Nullable String clientId,
            @Nullable Secret secret,
            OAuthClient.Authentication authentication,
            Function<String, URI> urls)
            implements Authority {}

    static Authority read(Section auth, Optional<Connector.OAuthEndpoints> defaults, Function<String, URI> urls) {
        if (defaults.isEmpty() && !auth.has("authorize_url") && !auth.has("token_url")) {
            if (auth.has("client_secret") && !auth.has("client_id")) {
                throw auth.missing("client_id");
            }
            return new Discovered(
                    auth.find("client_id", Values::text).orElse(null),
                    auth.find("client_secret", Secret::parse).orElse(null),
                    OAuthClient.authentication(auth),
                    urls);
        }
        return new Known(
                auth.find("authorize_url", urls)
                        .or(() -> defaults.map(Connector.OAuthEndpoints::authorize))
                        .orElseThrow(() -> auth.missing("authorize_url")),
                OAuthClient.read(auth, urls, defaults.map(Connector.OAuthEndpoints::token)));
    }
}
