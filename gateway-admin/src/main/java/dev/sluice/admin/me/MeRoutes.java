package dev.sluice.admin.me;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.admin.service.Permissions;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.Access;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

public record MeRoutes(Supplier<Registry> registry) {
    private static final Shape SERVER = Shape.object("A server.")
            .needing("name", Shape.text("Its name."))
            .needing("url", Shape.text("Where MCP clients reach it."))
            .needing("roles", Shape.listOf("The caller's.", Shape.oneOf("A role.", "user", "manager", "approver")));
    private static final Shape ME = Shape.named("Me")
            .needing("id", Shape.text("Opaque and permanent."))
            .needing("name", Shape.text("An email address, or `account:NAME`."))
            .needing("admin", Shape.flag("Whether the caller is an admin."))
            .needing("teams", Shape.texts("The caller's teams."))
            .needing("servers", Shape.listOf("Those that the caller may see.", SERVER));

    public List<ApiRoute> routes() {
        return List.of(new ApiRoute("GET /me", Audience.MEMBER, "Show who the caller is, and their roles", this::me)
                .gives(ME));
    }

    private Response me(ApiCall call) {
        Registry snapshot = registry.get();
        Member member = call.member();
        Permissions may = new Permissions(snapshot, member);
        ObjectNode me = Json.object()
                .put("id", member.user().id())
                .put("name", member.user().name())
                .put("admin", may.isAdmin());
        member.teams().forEach(me.putArray("teams")::add);
        ArrayNode servers = me.putArray("servers");
        for (Server server : snapshot.servers().values()) {
            if (may.sees(server.name())) {
                ArrayNode roles = servers.addObject()
                        .put("name", server.name())
                        .put("url", snapshot.publicUrl().mcp(server.name()).toString())
                        .putArray("roles");
                Access access = server.access();
                Stream.of(
                                Map.entry("user", access.users()),
                                Map.entry("manager", access.managers()),
                                Map.entry("approver", access.approvers()))
                        .filter(role -> may.isAmong(role.getValue()))
                        .forEach(role -> roles.add(role.getKey()));
            }
        }
        return Replies.ok(me);
    }
}
