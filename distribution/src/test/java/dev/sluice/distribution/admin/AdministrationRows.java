package dev.sluice.distribution.admin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

public final class AdministrationRows implements RouteRows {
    private static final String ALL = "200 200 200 200 200";
    private static final String ADMINS = "200 403 403 403 403";
    private static final String MANAGERS = "200 200 403 403 404";

    @Override
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>(List.of(
                plain("/me", ALL),
                plain("/configuration", ADMINS),
                plain("/activity", ADMINS),
                new Row("GET /activity", MANAGERS, world -> Attempt.at("/activity?server=filed")),
                plain("/calls", ALL),
                new Row("GET /calls/{id}", "200 200 404 200 404", world -> {
                    world.client("/servers/filed").call("echo", Map.of());
                    return Attempt.at("/calls/" + world.admin.get("/calls").text("/items/0/id"));
                }),
                plain("/tokens", ALL),
                new Row(
                        "POST /tokens",
                        "403 403 403 201 403",
                        world -> new Attempt("/tokens", "{'owner':'user@example.com'}", null)),
                new Row(
                        "DELETE /tokens/{id}",
                        "204 404 404 204 404",
                        world -> Attempt.at("/tokens/"
                                + world.as(World.Role.USER)
                                        .send("POST", "/tokens", "{}", null)
                                        .text("/id"))),
                ofFiled("GET", "/access", MANAGERS),
                ofFiled("GET", "/tools", MANAGERS),
                ofFiled("POST", "/tools/refresh", MANAGERS),
                new Row(
                        "PATCH /servers/{name}/access",
                        MANAGERS,
                        world -> Attempt.on(world, world.server(), "/access", "{'users':[]}")),
                new Row(
                        "PATCH /servers/{name}/tools",
                        MANAGERS,
                        world -> Attempt.on(world, world.server(), "/tools", "{'disable':['echo']}")),
                new Row(
                        "PATCH /servers/{name}/tools/{tool}",
                        MANAGERS,
                        world -> Attempt.on(world, world.server(), "/tools/echo", "{'alias':'say'}")),
                new Row(
                        "GET /servers/{name}/tools/{tool}/diff",
                        MANAGERS,
                        world -> Attempt.at(listedTool(world) + "/diff")),
                new Row(
                        "POST /servers/{name}/tools/{tool}/accept",
                        "204 204 403 403 404",
                        world -> new Attempt(
                                listedTool(world) + "/accept", null, world.admin.version(listedTool(world) + "/diff"))),
                ofFiled("GET", "/secrets", ADMINS),
                new Row(
                        "PUT /servers/{name}/secrets/{secret}",
                        "201 403 403 403 403",
                        world -> new Attempt("/servers/filed/secrets/" + world.name(), "{'value':'v'}", null)),
                new Row("DELETE /servers/{name}/secrets/{secret}", "204 403 403 403 403", world -> {
                    String path = "/servers/filed/secrets/" + world.name();
                    return new Attempt(
                            path,
                            null,
                            world.admin.create(path, "{'value':'v'}").header("ETag"));
                })));
        rows.addAll(
                shared("servers", world -> "{'url':'%s','access':%s}".formatted(world.upstream.url(), World.ACCESS)));
        rows.addAll(shared("server_groups", world -> "{'access':%s}".formatted(World.ACCESS)));
        rows.addAll(forAdmins("teams", "{'members':['user@example.com']}"));
        rows.addAll(forAdmins("accounts", "{}"));
        return rows;
    }

    /** The five routes of a section that only admins see. */
    public static List<Row> forAdmins(String section, String body) {
        return entries(section, world -> body, ADMINS, ADMINS, ADMINS, ADMINS, "204 403 403 403 403");
    }

    private static List<Row> shared(String section, Function<World, String> body) {
        return entries(
                section, body, ALL, "200 200 200 200 404", "200 200 403 403 403", MANAGERS, "204 403 403 403 404");
    }

    private static List<Row> entries(
            String section,
            Function<World, String> body,
            String list,
            String get,
            String put,
            String patch,
            String delete) {
        String one = " /" + section + "/{name}";
        Function<World, String> entry = world -> world.created("/" + section + "/", body.apply(world));
        return List.of(
                plain("/" + section, list),
                new Row("GET" + one, get, world -> Attempt.at(entry.apply(world))),
                new Row(
                        "PUT" + one,
                        "201 403 403 403 403",
                        world -> new Attempt("/" + section + "/" + world.name(), body.apply(world), null)),
                new Row("PUT" + one, put, world -> Attempt.on(world, entry.apply(world), "", body.apply(world))),
                new Row("PATCH" + one, patch, world -> Attempt.on(world, entry.apply(world), "", "{}")),
                new Row("DELETE" + one, delete, world -> Attempt.on(world, entry.apply(world), "", null)));
    }

    private static Row plain(String path, String statuses) {
        return new Row("GET " + path, statuses, world -> Attempt.at(path));
    }

    private static Row ofFiled(String method, String below, String statuses) {
        return new Row(method + " /servers/{name}" + below, statuses, world -> Attempt.at("/servers/filed" + below));
    }

    private static String listedTool(World world) {
        world.admin.send("POST", "/servers/filed/tools/refresh", null, null).expect(200);
        return "/servers/filed/tools/echo";
    }
}
