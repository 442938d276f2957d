package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Connector;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Trades the token that a caller signed in with for one that the server takes (RFC 8693).
 *
 * @param provider the one identity provider whose tokens may be sent to this endpoint
 */
public record TokenExchange(String provider, TokenRequest request) implements UpstreamAuth {
    private static final Map<String, String> GRANT = Map.of(
            "grant_type", "urn:ietf:params:oauth:grant-type:token-exchange",
            "subject_token_type", "urn:ietf:params:oauth:token-type:access_token");

    /** An entry that names no client means the upstream's own exchange, if it has one. */
    static TokenExchange read(
            Section auth, Connector connector, URI serverUrl, Function<String, URI> urls, Set<String> providers) {
        String provider = auth.get("identity_provider", name -> Values.existing("identity provider", name, providers));
        Optional<Connector.OwnExchange> own =
                auth.has("client_id") ? Optional.empty() : connector.ownExchange(auth, serverUrl);
        if (own.isEmpty()) {
            return new TokenExchange(
                    provider, TokenRequest.read(auth, OAuthClient.read(auth, urls, Optional.empty()), GRANT));
        }
        Map<String, String> fields = new TreeMap<>(GRANT);
        fields.putAll(own.get().fields());
        return new TokenExchange(
                provider,
                new TokenRequest(
                        auth.get("token_url", urls, own.get().tokenUrl()),
                        null,
                        fields,
                        own.get().lifetime()));
    }
}
