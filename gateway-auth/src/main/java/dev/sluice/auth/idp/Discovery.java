package dev.sluice.auth.idp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import dev.sluice.core.config.Urls;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.json.Json;
import dev.sluice.core.problem.Excerpt;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.text.ParseException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** What a provider publishes (OpenID Connect Discovery 1.0). Blocks, and fails with a message that names the cause. */
record Discovery(IdentityProvider provider, Outbound outbound) {
    List<JWK> keys() throws IOException {
        URI url = endpoint(metadata(), "jwks_uri");
        try {
            return JWKSet.parse(new String(get(url), UTF_8)).toPublicJWKSet().getKeys();
        } catch (ParseException | RuntimeException e) {
            throw new IOException(url + " did not answer with a JSON Web Key Set", e);
        }
    }

    OidcEndpoints endpoints() throws IOException {
        JsonNode metadata = metadata();
        Set<String> methods = texts(metadata.path("token_endpoint_auth_methods_supported"));
        return new OidcEndpoints(
                requireNonNull(provider.client()),
                outbound,
                endpoint(metadata, "authorization_endpoint"),
                endpoint(metadata, "token_endpoint"),
                metadata.hasNonNull("userinfo_endpoint") ? endpoint(metadata, "userinfo_endpoint") : null,
                texts(metadata.path("scopes_supported")),
                methods.isEmpty() || methods.contains("client_secret_basic"));
    }

    private static Set<String> texts(JsonNode list) {
        return list.valueStream()
                .flatMap(value -> value.stringValueOpt().stream())
                .collect(Collectors.toSet());
    }

    private JsonNode metadata() throws IOException {
        URI url = URI.create(provider.issuer().replaceFirst("/$", "") + "/.well-known/openid-configuration");
        JsonNode metadata = Json.readOrMissing(get(url));
        String issuer = metadata.path("issuer")
                .stringValueOpt()
                .orElseThrow(() -> new IOException(url + " did not answer with a discovery document"));
        // §4.3: otherwise one provider could speak for another.
        if (!issuer.equals(provider.issuer())) {
            throw new IOException("%s names the issuer '%s', but 'issuer' is set to '%s'"
                    .formatted(url, Excerpt.of(issuer, 200), provider.issuer()));
        }
        return metadata;
    }

    private URI endpoint(JsonNode metadata, String name) throws IOException {
        try {
            return Urls.web(provider.allowHttp())
                    .apply(metadata.path(name).stringValueOpt().orElse(""));
        } catch (IllegalArgumentException e) {
            throw new IOException("its %s cannot be used: %s".formatted(name, e.getMessage()), e);
        }
    }

    private byte[] get(URI url) throws IOException {
        HttpResponse<byte[]> reply = outbound.send(
                HttpRequest.newBuilder(url).header("Accept", "application/json").build());
        if (reply.statusCode() != 200) {
            throw new IOException(url + " answered HTTP " + reply.statusCode());
        }
        return reply.body();
    }
}
