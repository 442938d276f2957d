package dev.sluice.core.connector;

import dev.sluice.core.config.Section;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Problem;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The defaults suit any MCP server, and are all there is to {@link #GENERIC}. */
public interface Connector {
    Connector GENERIC = () -> "mcp";

    /** The value of {@code kind} in a server's entry. */
    String kind();

    /** Whether a server with this URL is of this kind when its entry does not say. */
    default boolean recognises(String url) {
        return false;
    }

    /** Mends the URL as written, before it is parsed. */
    default String normalise(String url) {
        return url;
    }

    default Optional<OAuthEndpoints> oauthEndpoints(URI serverUrl) {
        return Optional.empty();
    }

    /**
     * The scopes to ask for.
     *
     * @throws IllegalArgumentException if the role cannot be asked for
     */
    default List<String> scopes(List<String> configured, @Nullable String role) {
        if (role != null) {
            throw new IllegalArgumentException("only a Snowflake server has roles; use 'scopes'");
        }
        return configured;
    }

    /** The types of {@code auth} that only this kind has, each with the reader of its entry. */
    default Map<String, Function<Section, TokenMaker>> authTypes(URI serverUrl) {
        return Map.of();
    }

    /** Reads the settings of the upstream's own token exchange, if it has one. */
    default Optional<OwnExchange> ownExchange(Section auth, URI serverUrl) {
        return Optional.empty();
    }

    /** What is left at the upstream once Sluice has forgotten the grants of these logins. */
    default Remnant remnant(List<Login> logins) {
        return new Remnant(
                "What the upstream issued stays valid there until it expires or is revoked there.", List.of());
    }

    /** Who consented, by the reply to the exchange of the authorization code. */
    default Login login(JsonNode tokenReply) {
        return Login.UNKNOWN;
    }

    /** Whether the credential was refused in a way that a fresh one would cure. The request did not run. */
    default boolean isExpiry(Rejection rejection) {
        return rejection.status() == 401;
    }

    /** A cause and a remedy, for a failed HTTP reply or a JSON-RPC error that this kind is known to give. */
    default Optional<Problem> explain(Rejection rejection) {
        return Optional.empty();
    }

    /** What to do about an {@code error} from the token endpoint. */
    default Optional<String> adviseOnTokenError(String error) {
        return Optional.empty();
    }

    /** What to do about a tool's own failure, to be added to its text. */
    default Optional<String> adviseOnToolError(String text, Login login) {
        return Optional.empty();
    }

    /** The upstream's id for the query behind a result. Called for every result, so it must not read a large one. */
    default @Nullable String queryId(RawJson result) {
        return null;
    }

    record OAuthEndpoints(URI authorize, URI token) {}

    /** An exchange that authenticates no client, and answers with the token alone. */
    record OwnExchange(URI tokenUrl, Map<String, String> fields, Duration lifetime) {}
}
