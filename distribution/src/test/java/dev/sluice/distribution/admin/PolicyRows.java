package dev.sluice.distribution.admin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

public final class PolicyRows implements RouteRows {
    private static final String GUARDRAIL = "{'detect':['iban'],'then':'report'}";
    private static final String ALL = "200 200 200 200 200";

    @Override
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        rows.addAll(AdministrationRows.forAdmins("approval_policies", "{'servers':['filed'],'tools':['echo']}"));
        rows.addAll(AdministrationRows.forAdmins("rules", "{'when':'false','then':'deny'}"));
        rows.addAll(AdministrationRows.forAdmins("limits", "{'calls':100000,'every':'1m'}"));
        rows.addAll(AdministrationRows.forAdmins("budgets", "{'scanned':'1TB','every':'day'}"));
        rows.addAll(AdministrationRows.forAdmins("guardrails", GUARDRAIL));
        rows.addAll(ChannelRows.secrets("guardrails", world -> world.created("/guardrails/", GUARDRAIL)));
        rows.addAll(List.of(
                new Row("GET /approvals", ALL, world -> Attempt.at("/approvals")),
                new Row("GET /approvals/{id}", "200 404 200 200 404", world -> Attempt.at(held(world))),
                new Row(
                        "POST /approvals/{id}/approve",
                        "403 404 200 403 404",
                        world -> Attempt.at(held(world) + "/approve")),
                new Row("POST /approvals/{id}/deny", "403 404 200 403 404", world -> Attempt.at(held(world) + "/deny")),
                new Row(
                        "POST /approvals/{id}/withdraw",
                        "403 404 403 200 404",
                        world -> Attempt.at(held(world) + "/withdraw")),
                new Row(
                        "POST /approvals/{id}/revoke",
                        "200 404 200 403 404",
                        world -> Attempt.at(approved(world) + "/revoke")),
                new Row(
                        "POST /servers/{name}/explain",
                        "200 200 403 403 404",
                        world -> new Attempt(
                                "/servers/filed/explain", "{'user':'user@example.com','tool':'echo'}", null)),
                new Row("GET /pauses", ALL, world -> Attempt.at("/pauses")),
                new Row(
                        "POST /pauses",
                        "201 201 403 403 404",
                        world -> new Attempt("/pauses", pauseOf(name(world.server())), null)),
                new Row("DELETE /pauses", "204 403 403 403 403", world -> {
                    String server = name(world.server());
                    world.admin.send("POST", "/pauses", pauseOf(server), null).expect(201);
                    return Attempt.at("/pauses?server=" + server);
                })));
        return rows;
    }

    /** Earlier tries' requests are withdrawn first, to stay under the cap. */
    private static String held(World world) {
        ApiClient user = world.as(World.Role.USER);
        user.get("/approvals?status=pending")
                .each("id")
                .forEach(id -> user.send("POST", "/approvals/" + id + "/withdraw", null, null)
                        .expect(200));
        String server = world.server();
        world.created("/approval_policies/", "{'servers':['%s'],'tools':'all'}".formatted(name(server)));
        return "/approvals/"
                + world.client(server)
                        .call("echo", Map.of())
                        .result()
                        .at("/_meta/approval_id")
                        .stringValue();
    }

    private static String approved(World world) {
        String request = held(world);
        world.as(World.Role.APPROVER)
                .send("POST", request + "/approve", null, null)
                .expect(200);
        return request;
    }

    private static String pauseOf(String server) {
        return "{'server':'%s'}".formatted(server);
    }

    private static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
