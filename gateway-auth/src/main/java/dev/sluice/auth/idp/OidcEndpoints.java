package dev.sluice.auth.idp;

import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.sluice.core.config.Secret;
import dev.sluice.core.http.Bearer;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

/** The endpoints that a provider publishes for sign-in, and the requests to them. Blocks. */
record OidcEndpoints(
        IdentityProvider.Client client,
        Outbound outbound,
        URI authorize,
        URI token,
        @Nullable URI userInfo,
        Set<String> scopesOffered,
        boolean takesBasic) {
    private static final List<String> BASIC_SCOPES = List.of("openid", "profile", "email");
    private static final List<String> SCOPES_IF_OFFERED = List.of("groups", "offline_access");

    /** The provider says that the code or the refresh token is no good, and is in a state to know. */
    static final class InvalidGrantException extends IOException {
        InvalidGrantException() {
            super("its token endpoint answered invalid_grant");
        }
    }

    /** Providers refuse a scope that they do not know, so the optional ones are asked for only where offered. */
    String scope() {
        Stream<String> scopes = client.scopes().isEmpty()
                ? Stream.concat(
                        BASIC_SCOPES.stream(), SCOPES_IF_OFFERED.stream().filter(scopesOffered::contains))
                : Stream.concat(Stream.of("openid"), client.scopes().stream());
        return scopes.distinct().collect(Collectors.joining(" "));
    }

    JsonNode tokens(Map<String, String> grant) throws IOException {
        Map<String, List<String>> form = new LinkedHashMap<>();
        grant.forEach((name, value) -> form.put(name, List.of(value)));
        HttpRequest.Builder request = json(token).header("Content-Type", "application/x-www-form-urlencoded");
        Secret secret = client.secret();
        if (secret != null && takesBasic) {
            var basic = new ClientSecretBasic(
                    new ClientID(client.id()), new com.nimbusds.oauth2.sdk.auth.Secret(secret.reveal()));
            request.header("Authorization", basic.toHTTPAuthorizationHeader());
        } else {
            form.put("client_id", List.of(client.id()));
            Optional.ofNullable(secret).ifPresent(held -> form.put("client_secret", List.of(held.reveal())));
        }
        HttpResponse<byte[]> reply =
                outbound.send(request.POST(HttpRequest.BodyPublishers.ofString(URLUtils.serializeParameters(form)))
                        .build());
        JsonNode body = Json.readOrMissing(reply.body());
        if (reply.statusCode() == 200 && body.path("access_token").isString()) {
            return body;
        }
        // Only the error's code is quoted: its description may repeat what was sent.
        String error = body.path("error")
                .stringValueOpt()
                .filter(code -> code.matches("[a-z_]{1,40}"))
                .orElse("no token");
        if (error.equals("invalid_grant") && !isPassing(reply)) {
            throw new InvalidGrantException();
        }
        throw new IOException("its token endpoint answered HTTP %d (%s)".formatted(reply.statusCode(), error));
    }

    /** Empty if there is no such endpoint, or the token is not meant for it. */
    Map<String, Object> userInfo(String accessToken) throws IOException {
        if (userInfo == null || !accessToken.matches("[!-~]+")) {
            return Map.of();
        }
        HttpResponse<byte[]> reply = outbound.send(json(userInfo)
                .header("Authorization", Bearer.header(accessToken))
                .build());
        if (isPassing(reply)) {
            throw new IOException("its userinfo endpoint answered HTTP " + reply.statusCode());
        }
        JsonNode body = Json.readOrMissing(reply.body());
        return reply.statusCode() == 200 && body.isObject()
                ? Json.MAPPER.convertValue(body, new TypeReference<Map<String, Object>>() {})
                : Map.of();
    }

    private static boolean isPassing(HttpResponse<?> reply) {
        return reply.statusCode() >= 500 || reply.statusCode() == 429;
    }

    private static HttpRequest.Builder json(URI url) {
        return HttpRequest.newBuilder(url).header("Accept", "application/json");
    }
}
