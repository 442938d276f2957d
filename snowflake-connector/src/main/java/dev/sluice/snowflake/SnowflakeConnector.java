package dev.sluice.snowflake;

import dev.sluice.core.config.Section;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.connector.Login;
import dev.sluice.core.connector.Rejection;
import dev.sluice.core.connector.Remnant;
import dev.sluice.core.connector.TokenMaker;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Problem;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

public final class SnowflakeConnector implements Connector {
    private static final Pattern MCP_PATH =
            Pattern.compile("/api/v2/databases/[^/]+/schemas/[^/]+/mcp-servers/[^/]+", Pattern.CASE_INSENSITIVE);
    private static final Pattern ORIGIN = Pattern.compile("^\\s*https?://[^/@]*(?=/|$)", Pattern.CASE_INSENSITIVE);

    /** The id leads the JSON that is the text of an SQL result, so its quotes are escaped. */
    private static final Pattern QUERY_ID = Pattern.compile("query_id\\\\\" ?: ?\\\\\"([\\w-]{1,64})\\\\\"");

    private static final int QUERY_ID_WITHIN_BYTES = 200;

    @Override
    public String kind() {
        return "snowflake";
    }

    @Override
    public boolean recognises(String url) {
        return MCP_PATH.matcher(url).find();
    }

    /** An account name may hold {@code _}, which a host name may not. Snowflake serves it under {@code -} as well. */
    @Override
    public String normalise(String url) {
        return ORIGIN.matcher(url)
                .replaceFirst(origin -> Matcher.quoteReplacement(origin.group().replace('_', '-')));
    }

    @Override
    public Optional<OAuthEndpoints> oauthEndpoints(URI serverUrl) {
        return Optional.of(
                new OAuthEndpoints(serverUrl.resolve("/oauth/authorize"), serverUrl.resolve("/oauth/token-request")));
    }

    @Override
    public List<String> scopes(List<String> configured, @Nullable String role) {
        return RoleScopes.request(configured, role);
    }

    @Override
    public Map<String, Function<Section, TokenMaker>> authTypes(URI serverUrl) {
        return Map.of("pat", ProgrammaticToken::read, "key_pair", auth -> KeyPairToken.read(auth, serverUrl));
    }

    @Override
    public Optional<OwnExchange> ownExchange(Section auth, URI serverUrl) {
        return Optional.of(AgentExchange.read(auth, serverUrl));
    }

    @Override
    public Remnant remnant(List<Login> logins) {
        return Delegations.of(logins);
    }

    @Override
    public Login login(JsonNode tokenReply) {
        return new Login(
                tokenReply.path("username").stringValueOpt().orElse(null),
                RoleScopes.granted(tokenReply.path("scope").asString("")).orElse(null));
    }

    @Override
    public boolean isExpiry(Rejection rejection) {
        return SnowflakeErrors.isExpiry(rejection);
    }

    @Override
    public Optional<Problem> explain(Rejection rejection) {
        return SnowflakeErrors.explain(rejection);
    }

    @Override
    public Optional<String> adviseOnTokenError(String error) {
        return SnowflakeErrors.adviseOnTokenError(error);
    }

    @Override
    public Optional<String> adviseOnToolError(String text, Login login) {
        return ToolErrors.advise(text, login);
    }

    @Override
    public @Nullable String queryId(RawJson result) {
        String head = result.get("content").head(QUERY_ID_WITHIN_BYTES);
        int at = head.indexOf("query_id");
        if (at < 0) {
            return null;
        }
        Matcher id = QUERY_ID.matcher(head).region(at, head.length());
        return id.lookingAt() ? id.group(1) : null;
    }
}
