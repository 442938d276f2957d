package dev.sluice.sandbox.identity;

import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Faults;
import dev.sluice.sandbox.http.Forms;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.http.LoopbackServer;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** A small OpenID Connect provider on loopback. It knows ana, ben, gwen and pat, and asks for no password. */
public final class IdentityProviderSandbox implements AutoCloseable {
    private static final String CLIENT_ID = "sluice";
    private static final String CLIENT_SECRET = "sandbox+sign-in/secret=";

    /** Where the provider answers. */
    public enum Endpoint {
        DISCOVERY("/.well-known/openid-configuration"),
        JWKS("/jwks"),
        AUTHORIZE("/authorize"),
        TOKEN("/token"),
        USERINFO("/userinfo");

        private final String path;

        Endpoint(String path) {
            this.path = path;
        }
    }

    private final Map<String, String> secretsByClient = new ConcurrentHashMap<>(Map.of(CLIENT_ID, CLIENT_SECRET));
    private final Map<Endpoint, Integer> counts = new ConcurrentHashMap<>();
    private final Faults<Boolean> faults = new Faults<>();
    private final Directory directory = new Directory();
    private final SigningKeys keys = new SigningKeys();
    private final LoopbackServer server;
    private final SignInEndpoint signIns;
    private final TokenIssuer tokens;

    private IdentityProviderSandbox(LoopbackServer server) {
        this.server = server;
        signIns = new SignInEndpoint(server.url(), secretsByClient.keySet(), directory);
        tokens = new TokenIssuer(server.url(), secretsByClient, signIns, directory, keys);
    }

    /** Starts on any free port. */
    public static IdentityProviderSandbox start() {
        return start(0);
    }

    /** Starts on the given port, or on any free one for 0. */
    public static IdentityProviderSandbox start(int port) {
        var provider = new IdentityProviderSandbox(new LoopbackServer(port));
        provider.server.start(provider::route);
        return provider;
    }

    private void route(Exchange exchange) throws IOException {
        Optional<Endpoint> endpoint = Arrays.stream(Endpoint.values())
                .filter(each -> each.path.equals(exchange.path()))
                .findFirst();
        if (endpoint.isEmpty()) {
            exchange.send(404);
            return;
        }
        counts.merge(endpoint.get(), 1, Integer::sum);
        if (faults.next() != null) {
            exchange.sendUnavailable();
            return;
        }
        switch (endpoint.get()) {
            case DISCOVERY -> exchange.send(200, discovery());
            case JWKS -> exchange.send(200, keys.published());
            case AUTHORIZE -> signIns.handle(exchange);
            case TOKEN -> tokens.token(exchange);
            case USERINFO -> tokens.userInfo(exchange);
        }
    }

    private JsonNode discovery() {
        return Json.object(
                "issuer", issuer(),
                "jwks_uri", url(Endpoint.JWKS),
                "authorization_endpoint", url(Endpoint.AUTHORIZE),
                "token_endpoint", url(Endpoint.TOKEN),
                "userinfo_endpoint", url(Endpoint.USERINFO),
                "response_types_supported", List.of("code"),
                "subject_types_supported", List.of("public"),
                "id_token_signing_alg_values_supported", List.of("RS256"),
                "code_challenge_methods_supported", List.of("S256"),
                "scopes_supported", List.of("openid", "profile", "email", "groups", "offline_access"),
                "grant_types_supported",
                        List.of(
                                "authorization_code",
                                "refresh_token",
                                "client_credentials",
                                TokenIssuer.TOKEN_EXCHANGE),
                "token_endpoint_auth_methods_supported", List.of("client_secret_basic", "client_secret_post"),
                "authorization_response_iss_parameter_supported", true);
    }

    public URI issuer() {
        return server.url();
    }

    public URI url(Endpoint endpoint) {
        return issuer().resolve(endpoint.path);
    }

    public String clientId() {
        return CLIENT_ID;
    }

    public String clientSecret() {
        return CLIENT_SECRET;
    }

    public void registerClient(String id, String secret) {
        secretsByClient.put(id, secret);
    }

    /** Allows a redirect URI for every client. */
    public void registerRedirectUri(URI redirectUri) {
        signIns.redirectUris.add(redirectUri.toString());
    }

    /** Clicks a person on the sign-in page at this URL, and gives the address that the browser would be sent to. */
    public URI signIn(URI authorizationRequest, String person) {
        return signIns.approve(Forms.query(authorizationRequest), person);
    }

    /** Signs any claims, over defaults for {@code iss}, {@code iat}, {@code exp} and {@code jti}. Null removes one. */
    public String mint(Map<String, ?> claims) {
        return tokens.mint(Json.tree(claims));
    }

    /** An access token with the person's present claims. */
    public String accessToken(String person, String audience) {
        return tokens.mint(directory.claims(person).put("aud", audience));
    }

    public void setTokenValidity(Duration validity) {
        tokens.validity = validity;
    }

    /** Signs with a new key from now on. The previous key stays published. */
    public void rotateKey() {
        keys.rotate();
    }

    public void retirePreviousKey() {
        keys.keep(1);
    }

    public void setGroups(String person, List<String> groups) {
        setClaims(person, Map.of("groups", groups));
    }

    /** Changes what the provider says of a person. Null removes a claim. */
    public void setClaims(String person, Map<String, ?> claims) {
        directory.change(person, Json.tree(claims));
    }

    /** A disabled person cannot sign in, refresh, exchange a token or be looked up. */
    public void setEnabled(String person, boolean enabled) {
        directory.setEnabled(person, enabled);
    }

    /** The next requests, to any endpoint, get 503 and an HTML page. Zero ends an outage. */
    public void failRequests(int times) {
        faults.stage(times, true);
    }

    public int count(Endpoint endpoint) {
        return counts.getOrDefault(endpoint, 0);
    }

    @Override
    public void close() {
        server.close();
    }
}
