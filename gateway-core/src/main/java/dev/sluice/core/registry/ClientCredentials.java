package dev.sluice.core.registry;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The client credentials grant (RFC 6749 §4.4). */
public record ClientCredentials(TokenRequest request, Secret secret) implements StandingAuth {
    static final String TYPE = "client_credentials";

    static ClientCredentials read(Section auth, Function<String, URI> urls, Optional<URI> defaultTokenUrl) {
        OAuthClient client = OAuthClient.read(auth, urls, defaultTokenUrl);
        return new ClientCredentials(
                TokenRequest.read(auth, client, Map.of("grant_type", TYPE)), auth.get("client_secret", Secret::parse));
    }

    @Override
    public String type() {
        return TYPE;
    }
}
