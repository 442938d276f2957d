package dev.sluice.auth.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.OAuth2Error;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.json.Json;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Registers, finds and authenticates clients. Blocks, and throws {@link OAuthException}. */
public final class Clients {
    public static final List<String> AUTH_METHODS =
            List.of(Description.PUBLIC, "client_secret_basic", "client_secret_post");
    public static final List<String> GRANT_TYPES = List.of("authorization_code", "refresh_token");

    /** Anybody may register, so the oldest make room: refusing instead would let a stranger close the door. */
    private static final int MOST_UNUSED = 5_000;

    private static final Duration UNUSED_LIFETIME = Duration.ofDays(7);
    private static final Duration USED_LIFETIME = Duration.ofDays(365);

    private final Supplier<OAuthServerSettings> settings;
    private final ClientStore store;
    private final MetadataDocuments documents;
    private final InstantSource clock;

    public Clients(
            Supplier<OAuthServerSettings> settings,
            ClientStore store,
            MetadataDocuments documents,
            InstantSource clock) {
        this.settings = settings;
        this.store = store;
        this.documents = documents;
        this.clock = clock;
    }

    /** Returns the reply of RFC 7591 §3.2.1. */
    public JsonNode register(byte[] metadata) {
        if (!settings.get().dynamicRegistration()) {
            throw new OAuthException(
                    OAuth2Error.ACCESS_DENIED, "Registration is off. Ask the team that runs Sluice for a client id.");
        }
        Description description = Description.parse(metadata);
        String secret = description.authMethod().equals(Description.PUBLIC) ? null : Randoms.secret();
        Client client = new Client(
                Client.REGISTERED_PREFIX + Randoms.id(),
                description.name(),
                description.redirectUris(),
                secret == null ? null : Digests.sha256(secret));
        Instant now = clock.instant();
        store.add(client, now, now.plus(UNUSED_LIFETIME), MOST_UNUSED);
        ObjectNode reply = Json.object()
                .put("client_id", client.id())
                .put("client_id_issued_at", now.getEpochSecond())
                .put("client_name", client.name())
                .put("token_endpoint_auth_method", description.authMethod())
                .putPOJO("redirect_uris", client.redirectUris())
                .putPOJO("grant_types", GRANT_TYPES)
                .putPOJO("response_types", List.of("code"));
        return secret == null ? reply : reply.put("client_secret", secret).put("client_secret_expires_at", 0);
    }

    /** Whether {@link #get} would fetch a URL that the request chose. */
    public boolean isFetched(String id) {
        return Client.Source.of(id) == Client.Source.DOCUMENT && settings.get().metadataDocuments();
    }

    public Client get(String id) {
        OAuthServerSettings current = settings.get();
        Optional<Client> client = !current.allow(id) || id.indexOf(0) >= 0
                ? Optional.empty()
                : switch (Client.Source.of(id)) {
                    case CONFIGURED -> Optional.ofNullable(current.clients().get(id));
                    case REGISTERED -> store.find(id, clock.instant());
                    case DOCUMENT -> Optional.of(documents.get(id));
                };
        return client.orElseThrow(() -> new OAuthException(
                OAuth2Error.INVALID_CLIENT, "The client is unknown here, or its registration has expired."));
    }

    /** A client with a metadata document is a public one, so nothing is fetched for a stranger. */
    public void authenticate(String id, @Nullable String secret) {
        String hash = isFetched(id) ? null : get(id).secretHash();
        if (hash != null
                && (secret == null
                        || !MessageDigest.isEqual(
                                hash.getBytes(UTF_8), Digests.sha256(secret).getBytes(UTF_8)))) {
            throw new OAuthException(OAuth2Error.INVALID_CLIENT, "The client's secret is missing or wrong.");
        }
    }

    /** After a consent, a registration outlasts whatever was issued under it. */
    public void keep(Client client) {
        if (client.source() == Client.Source.REGISTERED) {
            store.keep(client.id(), clock.instant().plus(USED_LIFETIME));
        }
    }
}
