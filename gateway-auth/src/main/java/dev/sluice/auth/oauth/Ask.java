package dev.sluice.auth.oauth;

import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseMode;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import dev.sluice.auth.client.OAuthException;
import dev.sluice.auth.session.ReturnTo;
import dev.sluice.auth.upstream.Form;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Registry;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an authorization request asks for. Its scope is not read: there is only one to give.
 *
 * @param server null if it names no resource, as clients of MCP 2025-03-26 do not
 */
record Ask(String challenge, @Nullable String server) {
    private static final String[] PARAMETERS = {
        "response_type",
        "response_mode",
        "client_id",
        "redirect_uri",
        "state",
        "code_challenge",
        "code_challenge_method",
        "resource"
    };
    private static final Pattern CHALLENGE = Pattern.compile("[A-Za-z0-9_-]{43}");

    /** @throws OAuthException for the client */
    static Ask parse(Map<String, String> query, PublicUrl publicUrl) {
        String resource = query.getOrDefault("resource", "");
        String server = resource.isEmpty() ? null : Resources.server(resource, publicUrl);
        AuthorizationRequest request = request(query);
        if (!request.getResponseType().equals(ResponseType.CODE)) {
            throw new OAuthException(OAuth2Error.UNSUPPORTED_RESPONSE_TYPE, "The response_type must be code.");
        }
        if (!request.impliedResponseMode().equals(ResponseMode.QUERY)) {
            throw invalid("The response_mode must be query.");
        }
        if (!CodeChallengeMethod.S256.equals(request.getCodeChallengeMethod())
                || request.getCodeChallenge() == null
                || !CHALLENGE.matcher(request.getCodeChallenge().getValue()).matches()) {
            throw invalid("A code_challenge with the method S256 is required.");
        }
        if (link(query).length() > ReturnTo.MAX_LENGTH) {
            throw invalid(
                    "The request is longer than %d characters. Send a shorter state.".formatted(ReturnTo.MAX_LENGTH));
        }
        return new Ask(request.getCodeChallenge().getValue(), server);
    }

    /** The request again, for forms to post to and sign-in to return to. */
    static String link(Map<String, String> query) {
        return Form.copyOf(query, PARAMETERS)
                .appendTo(URI.create(OAuthRoutes.AUTHORIZE))
                .toString();
    }

    /** Without a resource, the only server that is open to the caller. */
    String serverFor(Caller caller, Registry registry) {
        List<String> meant = server != null
                ? List.of(server)
                : registry.mounts().stream()
                        .map(Mount::name)
                        .filter(name -> Resources.isOpenTo(caller, name, registry))
                        .toList();
        if (meant.size() != 1) {
            throw Resources.unnamed(registry.publicUrl());
        }
        if (registry.mount(meant.get(0)).isEmpty()) {
            throw new OAuthException(OAuth2Error.INVALID_TARGET, "There is no server named '%s'.".formatted(server));
        }
        return meant.get(0);
    }

    private static AuthorizationRequest request(Map<String, String> query) {
        try {
            return AuthorizationRequest.parse(Stream.of(PARAMETERS)
                    .filter(query::containsKey)
                    .collect(Collectors.toMap(name -> name, name -> List.of(query.getOrDefault(name, "")))));
        } catch (ParseException | IllegalArgumentException e) {
            throw invalid(String.valueOf(e.getMessage()));
        }
    }

    private static OAuthException invalid(String why) {
        return new OAuthException(OAuth2Error.INVALID_REQUEST, why);
    }
}
