package dev.sluice.admin.approvals;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Permissions;
import dev.sluice.admin.service.Slice;
import dev.sluice.core.activity.Activity;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.activity.TokenIssuers;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.approval.ApprovalQueue;
import dev.sluice.policy.approval.ApprovalRequest;
import dev.sluice.policy.approval.StoredRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Who may see and decide which requests. */
public final class ApprovalService {
    private static final int MAX_REASON = 1_000;
    private static final int MOST_SCANNED = 5_000;

    private final Supplier<Registry> registry;
    private final ApprovalQueue queue;
    private final ActivityLog activity;
    private final TokenIssuers issuers;

    public enum Action {
        APPROVE,
        DENY,
        /** By the requester. It also clears a denial, so that they can ask again. */
        WITHDRAW,
        /** Ends a grant before it is used or its window closes. */
        REVOKE;

        public boolean appliesTo(StoredRequest.State state) {
            return switch (this) {
                case APPROVE, DENY -> state == StoredRequest.State.PENDING;
                case WITHDRAW ->
                    state == StoredRequest.State.PENDING
                            || state == StoredRequest.State.APPROVED
                            || state == StoredRequest.State.DENIED;
                case REVOKE -> state == StoredRequest.State.APPROVED;
            };
        }
    }

    public ApprovalService(
            Supplier<Registry> registry, ApprovalQueue queue, ActivityLog activity, TokenIssuers issuers) {
        this.registry = registry;
        this.queue = queue;
        this.activity = activity;
        this.issuers = issuers;
    }

    /** Newest first: one's own, those of the servers that one approves for, or all for an admin. */
    public Slice<ApprovalRequest> list(Member member, StoredRequest.@Nullable State state, Paging paging) {
        Predicate<ApprovalRequest> wanted =
                request -> (state == null || request.state() == state) && sees(member, request);
        boolean onlyOpen = state == StoredRequest.State.PENDING || state == StoredRequest.State.APPROVED;
        return scan(wanted, onlyOpen, paging);
    }

    /** The member's requests that wait for a decision, and their unused grants. */
    public Slice<ApprovalRequest> ownOpen(Member member, Paging paging) {
        return scan(
                request -> request.isRequestedBy(member.user())
                        && (request.state() == StoredRequest.State.PENDING
                                || request.state() == StoredRequest.State.APPROVED),
                true,
                paging);
    }

    private Slice<ApprovalRequest> scan(Predicate<ApprovalRequest> wanted, boolean onlyOpen, Paging paging) {
        List<ApprovalRequest> found = new ArrayList<>();
        String after = paging.cursor();
        for (int scanned = 0; scanned < MOST_SCANNED; scanned += paging.limit()) {
            List<ApprovalRequest> page = queue.page(onlyOpen, after, paging.limit());
            for (ApprovalRequest request : page) {
                if (wanted.test(request)) {
                    if (found.size() == paging.limit()) {
                        return new Slice<>(found, after);
                    }
                    found.add(request);
                }
                after = request.id();
            }
            if (page.size() < paging.limit()) {
                return new Slice<>(found, null);
            }
        }
        return new Slice<>(found, after);
    }

    public ApprovalRequest get(Member member, String id) {
        return queue.find(id)
                .filter(request -> sees(member, request))
                .orElseThrow(() -> AdminException.notFound("approval request", id));
    }

    /** Whole, for the requester and the approvers alone. Others have the request's summary. */
    public Optional<RawJson> arguments(Member member, ApprovalRequest request) {
        return request.isRequestedBy(member.user()) || approves(member, request)
                ? Optional.of(queue.arguments(request))
                : Optional.empty();
    }

    /** Why the member may not do this to the request, whatever its state. */
    public Optional<String> objection(Member member, ApprovalRequest request, Action action) {
        return Optional.ofNullable(
                switch (action) {
                    case WITHDRAW ->
                        request.isRequestedBy(member.user()) ? null : "Only the requester may withdraw a request.";
                    case REVOKE ->
                        approves(member, request) || permissions(member).isAdmin()
                                ? null
                                : "Only an approver or an admin may revoke a grant.";
                    case APPROVE, DENY -> {
                        if (isOwn(member.caller(), request)) {
                            yield "Nobody decides their own call, even through a token that they issued for somebody else.";
                        }
                        yield approves(member, request)
                                ? null
                                : "Only an approver of '%s' may decide this."
                                        .formatted(request.stored().server());
                    }
                });
    }

    public ApprovalRequest act(Member member, String id, Action action, String reason) {
        return activity.atomically(() -> {
            ApprovalRequest request = get(member, id);
            objection(member, request, action).ifPresent(objection -> {
                throw AdminException.forbidden(objection);
            });
            return apply(Actor.of(member), request, action, reason);
        });
    }

    /** For whoever holds the store, and so could make a token for any approver. */
    public ApprovalRequest actAsOperator(String id, Action action, String reason) {
        return activity.atomically(() -> apply(
                Actor.COMMAND_LINE,
                queue.find(id).orElseThrow(() -> AdminException.notFound("approval request", id)),
                action,
                reason));
    }

    private ApprovalRequest apply(Actor actor, ApprovalRequest request, Action action, String written) {
        if (!action.appliesTo(request.state())) {
            throw AdminException.conflict("The request is %s already.".formatted(Values.label(request.state())));
        }
        if (written.length() > MAX_REASON) {
            throw AdminException.invalid("A reason is at most %d characters.".formatted(MAX_REASON));
        }
        String reason = Excerpt.of(written, MAX_REASON);
        ApprovalRequest after = switch (action) {
            case APPROVE -> queue.approve(request, actor.name(), reason);
            case DENY -> queue.close(request, StoredRequest.State.DENIED, actor.name(), reason);
            case WITHDRAW -> queue.close(request, StoredRequest.State.WITHDRAWN, actor.name(), reason);
            case REVOKE -> queue.close(request, StoredRequest.State.REVOKED, actor.name(), reason);
        };
        activity.record(
                actor,
                new Activity(
                        "approval." + Values.label(action),
                        request.id(),
                        request.stored().server(),
                        describe(request),
                        describe(after).put("reason", reason)));
        return after;
    }

    /** A token is also in the hands of whoever issued it, whether it asks or decides. */
    private boolean isOwn(Caller decider, ApprovalRequest request) {
        return !Collections.disjoint(
                issuers.behind(decider.user(), decider.tokenId()),
                issuers.behind(request.stored().requester(), request.details().tokenId()));
    }

    private boolean sees(Member member, ApprovalRequest request) {
        return request.isRequestedBy(member.user())
                || approves(member, request)
                || permissions(member).isAdmin();
    }

    private boolean approves(Member member, ApprovalRequest request) {
        return permissions(member)
                .isAmong(ApprovalRequest.approvers(
                        registry.get(), request.stored().server()));
    }

    private Permissions permissions(Member member) {
        return new Permissions(registry.get(), member);
    }

    private static ObjectNode describe(ApprovalRequest request) {
        return Json.object()
                .put("status", Values.label(request.state()))
                .put("requester", request.stored().requester().name())
                .put("tool", request.stored().tool());
    }
}
