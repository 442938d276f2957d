package dev.sluice.snowflake;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.json.Json;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Snowflake's own token exchange. Its token acts as the user, for a named agent, under a ceiling that Snowflake enforces. */
final class AgentExchange {
    private static final Duration LIFETIME = Duration.ofHours(1);
    private static final String READ_WITH_AI = "SNOWFLAKE$DATA_READ_WITH_AI";

    private AgentExchange() {}

    static Connector.OwnExchange read(Section auth, URI serverUrl) {
        ObjectNode agent = Json.object()
                .put("sub", auth.get("agent", Values::text, "sluice"))
                .put("type", "agent");
        ObjectNode ceiling = Json.object()
                .put("type", "snowflake-rss.v1")
                .put("rss", auth.get("session_scope", Values::text, READ_WITH_AI));
        Map<String, String> fields = new HashMap<>(Map.of(
                "act",
                agent.toString(),
                "authorization_details",
                Json.MAPPER.createArrayNode().add(ceiling).toString()));
        auth.find("role", role -> RoleScopes.scopeFor(Values.text(role)))
                .ifPresent(scope -> fields.put("scope", scope));
        return new Connector.OwnExchange(serverUrl.resolve("/oauth/token"), fields, LIFETIME);
    }
}
