package dev.sluice.auth.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.util.MultivaluedMapUtils;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.sluice.auth.client.Clients;
import dev.sluice.auth.client.OAuthException;
import dev.sluice.auth.grant.ClientGrant;
import dev.sluice.auth.grant.TokenIssuer;
import dev.sluice.core.config.Units;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.Registry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The token endpoint (RFC 6749 §3.2) and the revocation endpoint (RFC 7009). Both throw {@link OAuthException}. */
public record TokenEndpoint(Clients clients, TokenIssuer issuer) {
    private static final Pattern VERIFIER = Pattern.compile("[A-Za-z0-9._~-]{43,128}");
    private static final int MAX_BODY = 16 * 1024;

    Response token(Request request, Registry registry) {
        Map<String, List<String>> form = form(request);
        AuthorizationGrant presented = grant(form);
        String client = authenticate(request, form);
        Optional<String> server =
                value(form, "resource").map(resource -> Resources.server(resource, registry.publicUrl()));
        Consumer<ClientGrant> sameResource = grant -> {
            if (!server.orElse(grant.server()).equals(grant.server())) {
                throw new OAuthException(OAuth2Error.INVALID_TARGET, "The user's consent was for another resource.");
            }
        };
        TokenIssuer.Pair pair = presented instanceof AuthorizationCodeGrant code
                ? issuer.redeem(
                        code.getAuthorizationCode().getValue(),
                        client,
                        sameResource.andThen(grant -> check(code, grant)))
                : issuer.refresh(
                        ((RefreshTokenGrant) presented).getRefreshToken().getValue(), client, sameResource);
        return Response.json(
                200,
                Json.object()
                        .put("access_token", pair.access().reveal())
                        .put("token_type", "Bearer")
                        .put("expires_in", pair.lifetime().toSeconds())
                        .put("refresh_token", pair.refresh().reveal())
                        .put("scope", Resources.SCOPE));
    }

    Response revoke(Request request) {
        Map<String, List<String>> form = form(request);
        String client = authenticate(request, form);
        issuer.revoke(value(form, "token").orElseThrow(() -> invalid("The token is missing.")), client);
        return Response.empty(200);
    }

    /** OAuth 2.1 lets a client leave the redirect URI out, since PKCE already ties the code to its request. */
    private static void check(AuthorizationCodeGrant code, ClientGrant grant) {
        if (code.getRedirectionURI() != null
                && !code.getRedirectionURI().toString().equals(grant.redirectUri())) {
            throw new OAuthException(
                    OAuth2Error.INVALID_GRANT, "The redirect_uri is not the one that the code was sent to.");
        }
        if (code.getCodeVerifier() == null
                || !Digests.sha256(code.getCodeVerifier().getValue()).equals(grant.challenge())) {
            throw new OAuthException(OAuth2Error.INVALID_GRANT, "The code_verifier does not match the code_challenge.");
        }
    }

    private static AuthorizationGrant grant(Map<String, List<String>> form) {
        if (!Clients.GRANT_TYPES.contains(
                value(form, "grant_type").orElseThrow(() -> invalid("The grant_type is missing from the form.")))) {
            throw new OAuthException(OAuth2Error.UNSUPPORTED_GRANT_TYPE, "Use authorization_code or refresh_token.");
        }
        // RFC 7636 §4.6: one that is malformed is a wrong one like any other.
        if (!value(form, "code_verifier")
                .map(verifier -> VERIFIER.matcher(verifier).matches())
                .orElse(true)) {
            throw new OAuthException(OAuth2Error.INVALID_GRANT, "A code_verifier is 43 to 128 unreserved characters.");
        }
        try {
            return AuthorizationGrant.parse(form);
        } catch (ParseException e) {
            throw new OAuthException(
                    requireNonNullElse(e.getErrorObject(), OAuth2Error.INVALID_REQUEST),
                    String.valueOf(e.getMessage()));
        }
    }

    /** Returns the client's id. */
    private String authenticate(Request request, Map<String, List<String>> form) {
        Optional<ClientSecretBasic> basic = request.header("Authorization").flatMap(TokenEndpoint::basic);
        String id = basic.map(given -> given.getClientID().getValue())
                .or(() -> value(form, "client_id"))
                .orElseThrow(() -> new OAuthException(OAuth2Error.INVALID_CLIENT, "The client_id is missing."));
        clients.authenticate(
                id,
                basic.map(given -> given.getClientSecret().getValue())
                        .or(() -> value(form, "client_secret"))
                        .orElse(null));
        return id;
    }

    private static Optional<ClientSecretBasic> basic(String authorization) {
        try {
            return Optional.of(ClientSecretBasic.parse(authorization));
        } catch (ParseException notBasic) {
            // Some clients send their last bearer token with every request.
            return Optional.empty();
        }
    }

    private static Map<String, List<String>> form(Request request) {
        if (request.body().length > MAX_BODY) {
            throw invalid("The request is larger than the limit of %s.".formatted(Units.formatBytes(MAX_BODY)));
        }
        Map<String, List<String>> form;
        try {
            form = URLUtils.parseParameters(new String(request.body(), UTF_8));
        } catch (IllegalArgumentException e) {
            throw invalid("The form has a malformed percent-encoding.");
        }
        if (form.values().stream().anyMatch(values -> values.size() > 1)) {
            throw invalid("A parameter is given twice.");
        }
        return form;
    }

    private static Optional<String> value(Map<String, List<String>> form, String name) {
        return Optional.ofNullable(MultivaluedMapUtils.getFirstValue(form, name))
                .filter(value -> !value.isEmpty());
    }

    private static OAuthException invalid(String why) {
        return new OAuthException(OAuth2Error.INVALID_REQUEST, why);
    }
}
