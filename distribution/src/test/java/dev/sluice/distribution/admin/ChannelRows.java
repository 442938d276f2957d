package dev.sluice.distribution.admin;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

public final class ChannelRows implements RouteRows {
    private static final String ADMINS = "200 403 403 403 403";

    @Override
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>(
                AdministrationRows.forAdmins("channels", "{'type':'slack','url':'http://localhost/never-used'}"));
        rows.add(new Row("POST /channels/{name}/test", ADMINS, world -> Attempt.at(channel(world) + "/test")));
        rows.add(new Row("GET /channels/{name}/status", ADMINS, world -> Attempt.at(channel(world) + "/status")));
        rows.addAll(secrets("channels", ChannelRows::channel));
        return rows;
    }

    /** The secret routes of a section that is for admins. */
    static List<Row> secrets(String section, Function<World, String> entry) {
        String all = " /" + section + "/{name}/secrets";
        return List.of(
                new Row("GET" + all, ADMINS, world -> Attempt.at(entry.apply(world) + "/secrets")),
                new Row(
                        "PUT" + all + "/{secret}",
                        "201 403 403 403 403",
                        world -> new Attempt(entry.apply(world) + "/secrets/spare", "{'value':'v'}", null)),
                new Row("DELETE" + all + "/{secret}", "204 403 403 403 403", world -> {
                    String path = entry.apply(world) + "/secrets/spare";
                    return new Attempt(
                            path,
                            null,
                            world.admin.create(path, "{'value':'v'}").header("ETag"));
                }));
    }

    /** It posts to the gateway under test, at a path that is not served. */
    private static String channel(World world) {
        return world.created("/channels/", "{'type':'slack','url':'%s'}".formatted(world.gateway.opsUrl("/nowhere")));
    }
}
