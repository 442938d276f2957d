package dev.sluice.admin.connections;

import dev.sluice.admin.api.Replies;
import dev.sluice.core.json.Json;
import dev.sluice.core.vault.Connection;
import tools.jackson.databind.node.ObjectNode;

/** Connections and overrides as the API and the activity log show them. */
final class ConnectionJson {
    private ConnectionJson() {}

    static ObjectNode of(Connection connection) {
        return Json.object()
                .put("server", connection.server())
                .put("user", connection.user().name())
                .put("upstream_user", connection.login().user())
                .put("upstream_role", connection.login().role())
                .put("connected_at", Replies.time(connection.connectedAt()));
    }

    static ObjectNode of(OverrideService.Summary override) {
        return Json.object()
                .put("user", override.user())
                .put("type", override.type())
                .put("upstream_user", override.login().user())
                .put("declared", override.version() == null)
                .put("revoked", override.revoked())
                .put("version", override.version())
                .put("set_at", Replies.time(override.setAt()));
    }

    static ObjectNode of(ConnectionService.Ended ended) {
        ObjectNode json = names(ended).put("note", ended.remnant().note());
        ended.remnant().sql().forEach(json.putArray("sql")::add);
        return json;
    }

    static ObjectNode names(ConnectionService.Ended ended) {
        ObjectNode json = Json.object();
        ended.connections().stream()
                .map(connection -> connection.user().name())
                .forEach(json.putArray("connections")::add);
        ended.overrides().forEach(json.putArray("overrides")::add);
        return json;
    }
}
