package dev.sluice.sandbox.identity;

import dev.sluice.sandbox.http.Bounded;
import dev.sluice.sandbox.http.ClientCredentials;
import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Forms;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.http.Secrets;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The token and userinfo endpoints. Claims are read from the directory each time, so a change shows at once. */
final class TokenIssuer {
    static final String TOKEN_EXCHANGE = "urn:ietf:params:oauth:grant-type:token-exchange";
    private static final String TOKEN_TYPE = "urn:ietf:params:oauth:token-type:";

    volatile Duration validity = Duration.ofHours(1);

    private final Map<String, SignInEndpoint.SignIn> refreshTokens = Bounded.map();
    private final URI issuer;
    private final Map<String, String> secretsByClient;
    private final SignInEndpoint signIns;
    private final Directory directory;
    private final SigningKeys keys;

    TokenIssuer(
            URI issuer,
            Map<String, String> secretsByClient,
            SignInEndpoint signIns,
            Directory directory,
            SigningKeys keys) {
        this.issuer = issuer;
        this.secretsByClient = secretsByClient;
        this.signIns = signIns;
        this.directory = directory;
        this.keys = keys;
    }

    String mint(JsonNode claims) {
        long now = Instant.now().getEpochSecond();
        ObjectNode defaults = Json.object(
                "iss", issuer.toString(), "iat", now, "exp", now + validity.toSeconds(), "jti", Secrets.random());
        return keys.sign(Directory.overlay(defaults, claims));
    }

    void token(Exchange exchange) throws IOException {
        ClientCredentials client = ClientCredentials.of(exchange, Forms::decode);
        if (!client.secret().equals(secretsByClient.get(client.id()))) {
            exchange.replyHeader("WWW-Authenticate", "Basic realm=\"sandbox\"").send(401, error("invalid_client"));
            return;
        }
        ObjectNode reply = grant(client.id(), exchange.form());
        exchange.replyHeader("Cache-Control", "no-store").send(reply.has("error") ? 400 : 200, reply);
    }

    void userInfo(Exchange exchange) throws IOException {
        Optional<String> person = bearerOf(exchange.authorization("Bearer"));
        if (person.isPresent()) {
            exchange.send(200, directory.claims(person.get()));
        } else {
            exchange.replyHeader("WWW-Authenticate", "Bearer error=\"invalid_token\"")
                    .send(401, error("invalid_token"));
        }
    }

    private ObjectNode grant(String client, Map<String, String> form) {
        return switch (form.getOrDefault("grant_type", "")) {
            case "authorization_code" ->
                signIns.redeem(form)
                        .filter(signIn -> stands(signIn, client))
                        .map(this::firstTokens)
                        .orElseGet(() -> error("invalid_grant"));
            case "refresh_token" ->
                Optional.ofNullable(refreshTokens.get(form.getOrDefault("refresh_token", "")))
                        .filter(signIn -> stands(signIn, client))
                        .map(signIn -> tokens(signIn, ""))
                        .orElseGet(() -> error("invalid_grant"));
            case "client_credentials" -> access(Json.object("sub", client), client, form);
            // RFC 8693, 2.2.2: an unacceptable subject token is invalid_request.
            case TOKEN_EXCHANGE ->
                bearerOf(form.getOrDefault("subject_token", ""))
                        .filter(person ->
                                form.getOrDefault("subject_token_type", "").startsWith(TOKEN_TYPE))
                        .map(person -> access(
                                        directory.claims(person).set("act", Json.object("sub", client)), client, form)
                                .put("issued_token_type", TOKEN_TYPE + "access_token"))
                        .orElseGet(() -> error("invalid_request"));
            default -> error("unsupported_grant_type");
        };
    }

    private boolean stands(SignInEndpoint.SignIn signIn, String client) {
        return signIn.asked("client_id").equals(client) && directory.enabled().contains(signIn.person());
    }

    private ObjectNode firstTokens(SignInEndpoint.SignIn signIn) {
        ObjectNode reply = tokens(signIn, signIn.asked("nonce"));
        if (hasScope(signIn, "offline_access")) {
            String token = Secrets.random();
            refreshTokens.put(token, signIn);
            reply.put("refresh_token", token);
        }
        return reply;
    }

    private ObjectNode tokens(SignInEndpoint.SignIn signIn, String nonce) {
        String client = signIn.asked("client_id");
        ObjectNode reply = access(directory.claims(signIn.person()), client, signIn.request());
        if (hasScope(signIn, "openid")) {
            reply.put(
                    "id_token",
                    mint(directory
                            .claims(signIn.person())
                            .put("aud", client)
                            .put("auth_time", signIn.time().getEpochSecond())
                            .put("nonce", nonce.isEmpty() ? null : nonce)));
        }
        return reply;
    }

    private ObjectNode access(ObjectNode claims, String client, Map<String, String> request) {
        String audience = request.getOrDefault("audience", request.getOrDefault("resource", client));
        String scope = request.get("scope");
        String token = mint(claims.put("aud", audience).put("client_id", client).put("scope", scope));
        return Json.object(
                        "access_token",
                        token,
                        "token_type",
                        "Bearer",
                        "expires_in",
                        validity.toSeconds(),
                        "scope",
                        scope)
                .removeNulls();
    }

    private Optional<String> bearerOf(String token) {
        return keys.verify(token).flatMap(claims -> directory.withSubject(Json.text(claims, "sub")));
    }

    private static boolean hasScope(SignInEndpoint.SignIn signIn, String scope) {
        return List.of(signIn.asked("scope").split(" ", -1)).contains(scope);
    }

    private static ObjectNode error(String code) {
        return Json.object("error", code);
    }
}
