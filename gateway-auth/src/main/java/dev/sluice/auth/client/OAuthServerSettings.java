package dev.sluice.auth.client;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.crypto.Digests;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The {@code oauth_server} section.
 *
 * @param refreshGrace how long a spent refresh token still works, for a client's parallel processes
 */
public record OAuthServerSettings(
        Map<String, Client> clients,
        boolean dynamicRegistration,
        boolean metadataDocuments,
        Duration accessTokenLifetime,
        Duration refreshGrace) {
    public static OAuthServerSettings read(Section section) {
        return new OAuthServerSettings(
                section.named("clients", Values::name, OAuthServerSettings::client),
                section.get("dynamic_registration", Values::flag, true),
                section.get("metadata_documents", Values::flag, false),
                section.get("access_token_lifetime", Units.durationUpTo(Duration.ofDays(1)), Duration.ofHours(1)),
                section.get("refresh_grace", Units.durationUpTo(Duration.ofMinutes(5)), Duration.ofSeconds(30)));
    }

    /** False once the client has been removed, or its way of registering has been switched off. */
    public boolean allow(String clientId) {
        return switch (Client.Source.of(clientId)) {
            case CONFIGURED -> clients.containsKey(clientId);
            case REGISTERED -> dynamicRegistration;
            case DOCUMENT -> metadataDocuments;
        };
    }

    private static Client client(String id, Section client) {
        String name = client.get("name", Values::text, id);
        String secretHash = client.find("client_secret", secret -> Digests.sha256(Values.text(secret)))
                .orElse(null);
        List<String> redirects = client.list("redirect_uris", written -> RedirectUris.check(written.strip()));
        if (redirects.isEmpty()) {
            throw client.missing("redirect_uris");
        }
        return new Client(id, name, redirects, secretHash);
    }
}
