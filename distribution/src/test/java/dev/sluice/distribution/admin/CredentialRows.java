package dev.sluice.distribution.admin;

import java.util.List;

public final class CredentialRows implements RouteRows {
    private static final String OVERRIDE = "/overrides/user@example.com";
    private static final String HEADER = "{'type':'header','value':'own'}";

    @Override
    public List<Row> rows() {
        return List.of(
                new Row("GET /connections", "200 200 200 200 200", world -> Attempt.at("/connections")),
                new Row(
                        "DELETE /connections/{name}",
                        "404 404 404 200 404",
                        world -> Attempt.at("/connections/" + world.connected())),
                new Row(
                        "GET /servers/{name}/connections",
                        "200 200 403 403 404",
                        world -> Attempt.at("/servers/filed/connections")),
                new Row(
                        "DELETE /servers/{name}/connections/{user}",
                        "200 403 403 403 404",
                        world -> Attempt.at("/servers/" + world.connected() + "/connections/user@example.com")),
                new Row(
                        "DELETE /servers/{name}/credentials",
                        "200 403 403 403 404",
                        world -> Attempt.at(overridden(world) + "/credentials")),
                new Row(
                        "GET /servers/{name}/overrides",
                        "200 200 403 403 404",
                        world -> Attempt.at(overridden(world) + "/overrides")),
                new Row(
                        "PUT /servers/{name}/overrides/{user}",
                        "201 201 403 403 404",
                        world -> new Attempt(world.server() + OVERRIDE, HEADER, null)),
                new Row(
                        "DELETE /servers/{name}/overrides/{user}",
                        "204 204 403 403 404",
                        world -> Attempt.at(overridden(world) + OVERRIDE)));
    }

    private static String overridden(World world) {
        String server = world.server();
        world.admin.create(server + OVERRIDE, HEADER);
        return server;
    }
}
