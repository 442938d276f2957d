package dev.sluice.admin.approvals;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.core.call.Hold;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.sql.Estimate;
import dev.sluice.policy.approval.ApprovalRequest;
import dev.sluice.policy.approval.Case;
import dev.sluice.policy.approval.StoredRequest;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.util.RawValue;

public record ApprovalRoutes(ApprovalService approvals, PublicUrl publicUrl) {
    /** A list is kept small by leaving longer arguments to the request's own URL. */
    private static final int MAX_LISTED_ARGUMENTS = 64 << 10;

    private static final Shape REQUEST = Shape.named("Approval")
            .needing("id", Shape.text("As in `_meta.approval_id`."))
            .needing("status", Shape.oneOf("Where it stands.", StoredRequest.State.class))
            .needing("url", Shape.text("Its page."))
            .needing("requester", Shape.text("Whose call it is."))
            .needing("server", Shape.text("The server."))
            .needing("tool", Shape.text("The upstream's name for the tool."))
            .needing(
                    "arguments",
                    Shape.any(
                            "Whole, for the requester and the approvers. Null for others, and in a list if over 64 KiB."))
            .needing("summary", Shape.text("The arguments without secrets or what guardrails mask, perhaps cut short."))
            .needing("reasons", Shape.texts("Why it is held."))
            .needing("allows", Shape.text("What approving it lets through."))
            .needing("upstream_user", Shape.text("Whom it would run as.").orNull())
            .needing("upstream_role", Shape.text("In which role.").orNull())
            .needing("tables", Shape.texts("What its SQL reads, where known."))
            .needing("estimated_bytes", Shape.integer("By the plan.").orNull())
            .needing("created_at", Shape.time("When it was first held."))
            .needing("expires_at", Shape.time("Until when it can be decided or, once approved, used."))
            .needing("decided_by", Shape.text("Who last changed its status.").orNull())
            .needing("decided_at", Shape.time("When.").orNull())
            .needing("reason", Shape.text("Why.").orNull());
    private static final Shape RULING =
            Shape.named("Ruling").with("reason", Shape.text("Up to 1,000 characters. The requester's agent reads it."));

    public List<ApiRoute> routes() {
        return List.of(
                new ApiRoute("GET /approvals", Audience.MEMBER, "List held calls, newest first", this::list)
                        .query("status", Shape.oneOf("Only these.", StoredRequest.State.class))
                        .lists(REQUEST),
                new ApiRoute(
                                "GET /approvals/{id}",
                                Audience.MEMBER,
                                "Show a held call",
                                call -> reply(call, approvals.get(call.member(), call.path("id"))))
                        .gives(REQUEST),
                action(ApprovalService.Action.APPROVE, "Let a held call run"),
                action(ApprovalService.Action.DENY, "Refuse a held call"),
                action(ApprovalService.Action.WITHDRAW, "Take back one's own request"),
                action(ApprovalService.Action.REVOKE, "End a grant"));
    }

    private ApiRoute action(ApprovalService.Action action, String summary) {
        return new ApiRoute(
                        "POST /approvals/{id}/" + Values.label(action),
                        Audience.MEMBER,
                        summary,
                        call -> reply(
                                call,
                                approvals.act(
                                        call.member(),
                                        call.path("id"),
                                        action,
                                        call.body(body -> body.get("reason", String::strip, "")))))
                .takes(RULING)
                .gives(REQUEST);
    }

    private Response list(ApiCall call) {
        StoredRequest.State status =
                call.query("status", Values.oneOf(StoredRequest.State.class)).orElse(null);
        return Replies.list(
                approvals.list(call.member(), status, call.paging()),
                request -> json(call, request, MAX_LISTED_ARGUMENTS));
    }

    private Response reply(ApiCall call, ApprovalRequest request) {
        return Replies.ok(json(call, request, Integer.MAX_VALUE));
    }

    private JsonNode json(ApiCall call, ApprovalRequest request, int maxArguments) {
        StoredRequest stored = request.stored();
        Case details = request.details();
        Optional<StoredRequest.Ruling> ruling = Optional.ofNullable(stored.ruling());
        RawJson arguments = approvals
                .arguments(call.member(), request)
                .filter(whole -> whole.length() <= maxArguments)
                .orElse(RawJson.NULL);
        return Json.object()
                .put("id", request.id())
                .put("status", Values.label(request.state()))
                .put("url", ApprovalRequest.link(publicUrl, request.id()).toString())
                .put("requester", stored.requester().name())
                .put("server", stored.server())
                .put("tool", stored.tool())
                .putRawValue("arguments", new RawValue(arguments.toString()))
                .put("summary", details.summary())
                .putPOJO("reasons", details.holds().stream().map(Hold::reason).toList())
                .put("allows", details.terms().describe())
                .put("upstream_user", details.login().user())
                .put("upstream_role", details.login().role())
                .putPOJO("tables", details.tables())
                .put(
                        "estimated_bytes",
                        Optional.ofNullable(details.estimate())
                                .map(Estimate::bytes)
                                .orElse(null))
                .put("created_at", Replies.time(stored.createdAt()))
                .put("expires_at", Replies.time(stored.expiresAt()))
                .put("decided_by", ruling.map(StoredRequest.Ruling::by).orElse(null))
                .put(
                        "decided_at",
                        Replies.time(ruling.map(StoredRequest.Ruling::at).orElse(null)))
                .put("reason", ruling.map(StoredRequest.Ruling::reason).orElse(null));
    }
}
