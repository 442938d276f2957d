package dev.sluice.admin.connections;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.core.http.Response;
import java.util.List;

public record OverrideRoutes(OverrideService overrides) {
    private static final String ONE = "/servers/{name}/overrides/{user}";

    private static final Shape SUMMARY = Shape.named("Override")
            .needing("user", Shape.text("An email address, or `account:NAME`."))
            .needing("type", Shape.text("The type of the credential."))
            .needing(
                    "upstream_user",
                    Shape.text("Who it is at the upstream, if known.").orNull())
            .needing("declared", Shape.flag("Whether the server's entry declares it. It is then read-only here."))
            .needing("revoked", Shape.flag("Whether it is refused until its secret changes."))
            .needing("version", Shape.text("For `If-Match`; null if declared.").orNull())
            .needing(
                    "set_at",
                    Shape.time("When it was stored; null if declared.").orNull());

    private static final Shape ENTRY = Shape.object(
                    "As under `auth_overrides`, but with no `token_url`. Taken literally, and never read back.")
            .needing("type", Shape.text("`header` or `client_credentials`; on Snowflake also `pat` or `key_pair`."));

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute("GET /servers/{name}/overrides", Audience.SERVER_MANAGER, "List overrides", this::list)
                        .lists(SUMMARY),
                new ApiRoute(
                                "PUT " + ONE,
                                Audience.SERVER_MANAGER,
                                "Give a caller a credential of their own",
                                this::put)
                        .takes(ENTRY)
                        .versioned()
                        .gives(SUMMARY)
                        .gives(201, SUMMARY),
                new ApiRoute("DELETE " + ONE, Audience.SERVER_MANAGER, "Delete an override", this::remove));
    }

    private Response list(ApiCall call) {
        return Replies.list(overrides.list(call.member(), call.path("name"), call.paging()), ConnectionJson::of);
    }

    private Response put(ApiCall call) {
        OverrideService.Summary stored =
                overrides.put(call.member(), call.path("name"), call.path("user"), call.body(), call.version());
        return Replies.tagged(
                Response.json(call.version() == null ? 201 : 200, ConnectionJson.of(stored)), stored.version());
    }

    private Response remove(ApiCall call) {
        overrides.remove(call.member(), call.path("name"), call.path("user"));
        return Replies.done();
    }
}
