package dev.sluice.admin.console.approvals;

import dev.sluice.admin.approvals.ApprovalService;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Member;
import dev.sluice.policy.approval.ApprovalRequest;
import dev.sluice.policy.approval.StoredRequest;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public record ApprovalPages(ApprovalService approvals) {
    /**
     * A request as one reader may see it.
     *
     * @param arguments null for a reader who may see only the summary
     * @param offered what the reader may do to it now
     * @param objection why the reader may not decide it, or empty text
     */
    public record Decision(
            ApprovalRequest request,
            @Nullable List<Argument> arguments,
            List<ApprovalService.Action> offered,
            String objection) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/approvals", this::list),
                PageRoute.get("/approvals/{id}", this::show),
                PageRoute.post("/approvals/{id}", page -> page.submit(this::show, () -> decide(page))));
    }

    public static String tone(StoredRequest.State state) {
        return switch (state) {
            case PENDING -> "warn";
            case APPROVED, USED -> "good";
            case DENIED, REVOKED -> "bad";
            case WITHDRAWN, EXPIRED -> "";
        };
    }

    private Response list(PageRequest page) {
        StoredRequest.State state = switch (page.query("status")) {
            case "" -> StoredRequest.State.PENDING;
            case "all" -> null;
            default -> page.field("status", Values.oneOf(StoredRequest.State.class));
        };
        return page.render("approvals/list.jte", approvals.list(page.member(), state, page.paging()));
    }

    private Response show(PageRequest page) {
        Member member = page.member();
        ApprovalRequest request = approvals.get(member, page.path("id"));
        return page.render(
                "approvals/decision.jte",
                new Decision(
                        request,
                        approvals
                                .arguments(member, request)
                                .map(whole ->
                                        Argument.of(whole, request.details().sqlArgument()))
                                .orElse(null),
                        Stream.of(ApprovalService.Action.values())
                                .filter(action -> action.appliesTo(request.state()))
                                .filter(action -> approvals
                                        .objection(member, request, action)
                                        .isEmpty())
                                .toList(),
                        approvals
                                .objection(member, request, ApprovalService.Action.APPROVE)
                                .orElse("")));
    }

    private Response decide(PageRequest page) {
        ApprovalService.Action action = page.field("decision", Values.oneOf(ApprovalService.Action.class));
        ApprovalRequest after = approvals.act(page.member(), page.path("id"), action, page.field("reason"));
        return page.done(
                Link.to("approvals", after.id()),
                switch (action) {
                    case APPROVE -> "Approved. The call runs when the agent repeats it.";
                    case DENY -> "Denied. The agent is told when it repeats the call.";
                    case WITHDRAW -> "Withdrawn.";
                    case REVOKE -> "Revoked. Another call needs a new approval.";
                });
    }
}
