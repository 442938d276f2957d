package dev.sluice.auth.client;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.GrantType;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.client.ClientMetadata;
import com.nimbusds.oauth2.sdk.client.RegistrationError;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import dev.sluice.core.config.Units;
import dev.sluice.core.json.Json;
import dev.sluice.core.problem.Excerpt;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** What a client says of itself (RFC 7591 §2), as far as Sluice uses it. */
record Description(String name, List<String> redirectUris, String authMethod) {
    static final String PUBLIC = "none";

    private static final int MAX_BYTES = 16 * 1024;
    private static final int MAX_REDIRECTS = 10;

    /** @throws OAuthException if it will not do */
    static Description parse(byte[] json) {
        if (json.length > MAX_BYTES) {
            throw invalid(
                    "The client's metadata is larger than the limit of %s.".formatted(Units.formatBytes(MAX_BYTES)));
        }
        ClientMetadata metadata = metadata(json);
        String method = metadata.getTokenEndpointAuthMethod() == null
                ? PUBLIC
                : metadata.getTokenEndpointAuthMethod().getValue();
        if (!Clients.AUTH_METHODS.contains(method)) {
            throw invalid(
                    "token_endpoint_auth_method must be one of %s.".formatted(String.join(", ", Clients.AUTH_METHODS)));
        }
        if (metadata.getGrantTypes() != null && !metadata.getGrantTypes().contains(GrantType.AUTHORIZATION_CODE)) {
            throw invalid("grant_types must include authorization_code.");
        }
        String name = Excerpt.of(requireNonNullElse(metadata.getName(), ""), 60);
        return new Description(name.isEmpty() ? "An unnamed client" : name, redirects(metadata), method);
    }

    private static ClientMetadata metadata(byte[] json) {
        if (!(Json.readOrMissing(json) instanceof ObjectNode fields)) {
            throw invalid("The client's metadata must be a JSON object.");
        }
        // RFC 7591 §2: what is not understood is ignored, so a logo's odd address cannot fail a registration.
        fields.retain("client_name", "redirect_uris", "token_endpoint_auth_method", "grant_types")
                .removeNulls();
        try {
            return ClientMetadata.parse(JSONObjectUtils.parse(fields.toString()));
        } catch (ParseException e) {
            throw new OAuthException(
                    requireNonNullElse(e.getErrorObject(), RegistrationError.INVALID_CLIENT_METADATA),
                    String.valueOf(e.getMessage()));
        } catch (IllegalArgumentException e) {
            throw invalid(String.valueOf(e.getMessage()));
        }
    }

    private static List<String> redirects(ClientMetadata metadata) {
        Set<String> written = requireNonNullElse(metadata.getRedirectionURIStrings(), Set.of());
        if (written.isEmpty() || written.size() > MAX_REDIRECTS) {
            throw new OAuthException(
                    RegistrationError.INVALID_REDIRECT_URI, "Give 1 to %d redirect_uris.".formatted(MAX_REDIRECTS));
        }
        try {
            return written.stream().map(RedirectUris::check).sorted().toList();
        } catch (IllegalArgumentException e) {
            throw new OAuthException(
                    RegistrationError.INVALID_REDIRECT_URI, "Not accepted: %s.".formatted(e.getMessage()));
        }
    }

    private static OAuthException invalid(String why) {
        return new OAuthException(RegistrationError.INVALID_CLIENT_METADATA, why);
    }
}
