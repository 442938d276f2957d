package dev.sluice.distribution.admin;

import java.util.ArrayList;
import java.util.List;

public final class ChannelRows implements RouteRows {
    private static final String ADMINS = "200 403 403 403 403";

    @Override
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>(
                AdministrationRows.forAdmins("channels", "{'type':'slack','url':'http://localhost/never-used'}"));
        rows.add(new Row("POST /channels/{name}/test", ADMINS, world -> Attempt.at(channel(world) + "/test")));
        rows.add(new Row("GET /channels/{name}/status", ADMINS, world -> Attempt.at(channel(world) + "/status")));
        rows.add(new Row("GET /channels/{name}/secrets", ADMINS, world -> Attempt.at(channel(world) + "/secrets")));
        rows.add(new Row(
                "PUT /channels/{name}/secrets/{secret}",
                "201 403 403 403 403",
                world -> new Attempt(channel(world) + "/secrets/spare", "{'value':'v'}", null)));
        rows.add(new Row("DELETE /channels/{name}/secrets/{secret}", "204 403 403 403 403", world -> {
            String path = channel(world) + "/secrets/spare";
            return new Attempt(
                    path, null, world.admin.create(path, "{'value':'v'}").header("ETag"));
        }));
        return rows;
    }

    /** It posts to the gateway under test, at a path that is not served. */
    private static String channel(World world) {
        return world.created("/channels/", "{'type':'slack','url':'%s'}".formatted(world.gateway.opsUrl("/nowhere")));
    }
}
