package dev.sluice.auth.oauth;

import com.nimbusds.oauth2.sdk.OAuth2Error;
import dev.sluice.auth.client.OAuthException;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.registry.Registry;
import java.util.regex.Pattern;

/** Sluice's MCP URLs as OAuth resources (RFC 8707, RFC 9728). */
public final class Resources {
    static final String SCOPE = "mcp";
    static final String METADATA = "/.well-known/oauth-protected-resource/mcp/";

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    private Resources() {}

    /** The {@code WWW-Authenticate} of a 401. It is the same whether or not the server exists. */
    public static String challenge(PublicUrl publicUrl, String server) {
        return isName(server)
                ? "Bearer realm=\"sluice\", resource_metadata=\"%s\", scope=\"%s\""
                        .formatted(publicUrl.resolve(METADATA + server), SCOPE)
                : "Bearer realm=\"sluice\"";
    }

    /** Whether the user may call the server, and so may let a client do it. */
    public static boolean isOpenTo(Caller caller, String server, Registry registry) {
        return registry.mount(server)
                .filter(found -> found.users().include(registry.directory().member(caller)))
                .isPresent();
    }

    static boolean isName(String server) {
        return NAME.matcher(server).matches();
    }

    /** The name in an MCP URL of this gateway. */
    static String server(String resource, PublicUrl publicUrl) {
        String origin = publicUrl.origin();
        String name = resource.regionMatches(true, 0, origin, 0, origin.length())
                        && resource.startsWith("/mcp/", origin.length())
                ? resource.substring(origin.length() + "/mcp/".length()).replaceFirst("/$", "")
                : "";
        if (!isName(name)) {
            throw unnamed(publicUrl);
        }
        return name;
    }

    static OAuthException unnamed(PublicUrl publicUrl) {
        return new OAuthException(
                OAuth2Error.INVALID_TARGET,
                "The resource must be one MCP URL, as in %s.".formatted(publicUrl.mcp("NAME")));
    }
}
