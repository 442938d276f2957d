package dev.sluice.policy.approval;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.call.ToolCall;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.notice.Outbox;
import dev.sluice.core.pause.Pause;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stored requests, and every change to them. It does not ask who may make one. Blocks. */
public final class ApprovalQueue {
    private final ApprovalStore store;
    private final Sealer sealer;
    private final ApprovalNotices notices;
    private final InstantSource clock;

    /** {@code isNew} unless a request for the same call was there first. */
    record Filed(ApprovalRequest request, boolean isNew) {}

    public ApprovalQueue(ApprovalStore store, Sealer sealer, Outbox outbox, PublicUrl publicUrl, InstantSource clock) {
        this.store = store;
        this.sealer = sealer;
        this.notices = new ApprovalNotices(outbox, publicUrl);
        this.clock = clock;
    }

    public Optional<ApprovalRequest> find(String id) {
        return store.find(id).map(this::opened);
    }

    /** What an earlier, identical call answered, if the call that followed from it has a request that is still open. */
    public Optional<Case.Origin> heldSequelOf(ToolCall call) {
        String key = Case.Origin.keyOf(call);
        return openOf(call.user()).stream()
                .filter(request ->
                        request.stored().server().equals(call.server().name()))
                .map(request -> request.details().origin())
                .filter(origin -> origin != null && origin.key().equals(key))
                .findFirst();
    }

    /** Newest first. Open requests are those that wait for a decision or for their call. */
    public List<ApprovalRequest> page(boolean onlyOpen, @Nullable String afterId, int limit) {
        return store.page(onlyOpen ? clock.instant() : null, afterId, limit).stream()
                .map(this::opened)
                .toList();
    }

    /** When each request that waits for a decision was made. */
    public List<Instant> pendingSince() {
        return store.page(clock.instant(), null, Integer.MAX_VALUE).stream()
                .filter(request -> request.state() == StoredRequest.State.PENDING)
                .map(StoredRequest::createdAt)
                .toList();
    }

    /** Exactly as they will be sent, secrets included. */
    public RawJson arguments(ApprovalRequest request) {
        return RawJson.trusted(store.sealedArguments(request.id())
                .flatMap(data -> sealer.open(
                        data,
                        context("arguments", request.id(), request.stored().requester())))
                .orElseThrow());
    }

    /** A window starts now. A one-use grant waits for its call as long as the request could have waited. */
    public ApprovalRequest approve(ApprovalRequest request, String by, String reason) {
        StoredRequest stored = request.stored();
        Duration lifetime = requireNonNullElse(
                request.details().terms().window(), Duration.between(stored.createdAt(), stored.expiresAt()));
        return rule(
                request,
                StoredRequest.State.APPROVED,
                by,
                reason,
                clock.instant().plus(lifetime));
    }

    /** Denies, withdraws or revokes. */
    public ApprovalRequest close(ApprovalRequest request, StoredRequest.State state, String by, String reason) {
        return rule(request, state, by, reason, request.stored().expiresAt());
    }

    /** Voids the unused grants that a pause covers, so that none outlasts an incident. Returns how many. */
    public int revokeUnder(Pause pause, String by, String reason) {
        List<ApprovalRequest> grants = page(true, null, Integer.MAX_VALUE).stream()
                .filter(request -> request.state() == StoredRequest.State.APPROVED)
                .filter(request -> request.isUnder(pause))
                .toList();
        grants.forEach(grant -> close(grant, StoredRequest.State.REVOKED, by, reason));
        return grants.size();
    }

    /** Closes the requests that nobody decided in time, so that their people are told, and forgets those from before the cutoff. */
    public void tidy(Instant cutoff) {
        store.atomically(() -> {
            for (StoredRequest lapsed : store.lapsed(clock.instant())) {
                store.rule(
                        lapsed.id(),
                        StoredRequest.State.EXPIRED,
                        new StoredRequest.Ruling("Sluice", clock.instant(), "Nobody decided in time."),
                        lapsed.expiresAt());
                notices.closed(find(lapsed.id()).orElseThrow());
            }
            return store.deleteExpiredBefore(cutoff);
        });
    }

    boolean hasExpired(ApprovalRequest request) {
        return !clock.instant().isBefore(request.stored().expiresAt());
    }

    List<ApprovalRequest> openOf(User user) {
        return store.open(user.id(), clock.instant()).stream().map(this::opened).toList();
    }

    /** Of calls that race, one files the request and tells the approvers; the others find it. */
    Filed file(ToolCall call, Case details, Duration expiry, int maxPending) {
        return store.atomically(() -> {
            List<ApprovalRequest> open = openOf(call.user());
            for (ApprovalRequest earlier : open) {
                if (earlier.isFor(call) && earlier.details().isRepeatedBy(details)) {
                    return new Filed(earlier, false);
                }
            }
            if (open.stream()
                            .filter(request -> request.state() == StoredRequest.State.PENDING)
                            .count()
                    >= maxPending) {
                throw new ProblemException(Problem.refused(
                        Problem.Reason.RATE_LIMIT,
                        "It needs approval, and you are at the limit of %d pending requests (max.pending_approvals)."
                                .formatted(maxPending),
                        "Try again when some have been decided, or ask the user to withdraw some."));
            }
            return new Filed(add(call, details, expiry), true);
        });
    }

    private ApprovalRequest add(ToolCall call, Case details, Duration expiry) {
        Instant now = clock.instant();
        String id = Randoms.id();
        StoredRequest stored = new StoredRequest(
                id,
                call.user(),
                call.server().name(),
                call.toolName(),
                StoredRequest.State.PENDING,
                now,
                now.plus(expiry),
                null,
                false,
                sealer.seal(Json.MAPPER.writeValueAsString(details), context("case", id, call.user())));
        store.add(stored, sealer.seal(call.arguments().toString(), context("arguments", id, call.user())));
        ApprovalRequest request = new ApprovalRequest(stored, details, StoredRequest.State.PENDING);
        notices.requested(request);
        return request;
    }

    private ApprovalRequest rule(
            ApprovalRequest request, StoredRequest.State state, String by, String reason, Instant expiresAt) {
        return store.atomically(() -> {
            store.rule(request.id(), state, new StoredRequest.Ruling(by, clock.instant(), reason), expiresAt);
            ApprovalRequest ruled = find(request.id()).orElseThrow();
            if (request.state() == StoredRequest.State.PENDING) {
                notices.closed(ruled);
            }
            return ruled;
        });
    }

    private ApprovalRequest opened(StoredRequest stored) {
        String json = sealer.open(stored.sealedCase(), context("case", stored.id(), stored.requester()))
                .orElseThrow(() -> new IllegalStateException("Approval request " + stored.id() + " has been altered"));
        return new ApprovalRequest(stored, Json.MAPPER.readValue(json, Case.class), stored.stateAt(clock.instant()));
    }

    private static String context(String part, String id, User requester) {
        return String.join("\n", "approval " + part, id, requester.id());
    }
}
