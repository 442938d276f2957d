package dev.sluice.distribution.admin;

import java.util.List;

public final class VirtualServerRows implements RouteRows {
    private static final String BODY = "{'tools':['filed/echo'],'access':{'users':['user@example.com']}}";
    private static final String ONE = " /virtual_servers/{name}";

    @Override
    public List<Row> rows() {
        return List.of(
                new Row("GET /virtual_servers", "200 200 200 200 200", world -> Attempt.at("/virtual_servers")),
                new Row("GET" + ONE, "200 200 404 200 404", world -> Attempt.at(made(world))),
                new Row(
                        "PUT" + ONE,
                        "201 201 403 403 403",
                        world -> new Attempt("/virtual_servers/" + world.name(), BODY, null)),
                new Row(
                        "PATCH" + ONE,
                        "200 200 404 403 404",
                        world -> Attempt.on(world, made(world), "", "{'tools':['filed/echo as say']}")),
                new Row("DELETE" + ONE, "204 204 404 403 404", world -> Attempt.on(world, made(world), "", null)));
    }

    private static String made(World world) {
        return world.created("/virtual_servers/", BODY);
    }
}
