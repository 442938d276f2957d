package dev.sluice.policy.approval;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.activity.TokenIssuers;
import dev.sluice.core.async.Futures;
import dev.sluice.core.call.Detour;
import dev.sluice.core.call.Hold;
import dev.sluice.core.call.Parent;
import dev.sluice.core.call.Screen;
import dev.sluice.core.call.Stage;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.change.StaleException;
import dev.sluice.core.crypto.Canonical;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.identity.Principals;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.Tallies;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.sql.SqlFacts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The last stage. All reasons to hold a call make one request, and a grant admits the call only if it covers them all. */
public final class ApprovalStage implements Stage {
    private static final int MAX_SUMMARY = 64_000;
    private static final int MOST_NEAR_MISSES = 3;

    /** Larger arguments take too long to digest on an event loop. */
    private static final int INLINE_BYTES = 16_384;

    private final Supplier<ApprovalSettings> settings;
    private final ApprovalQueue queue;
    private final TokenIssuers tokenIssuers;
    private final Tallies tallies;
    private final Screen screen;
    private final Decisions decisions;
    private final Rulings rulings;
    private final Executor storeWork;

    public ApprovalStage(
            Supplier<ApprovalSettings> settings,
            ApprovalQueue queue,
            TokenIssuers tokenIssuers,
            Tallies tallies,
            Screen screen,
            Revisions revisions,
            Executor storeWork) {
        this.settings = settings;
        this.queue = queue;
        this.tokenIssuers = tokenIssuers;
        this.tallies = tallies;
        this.screen = screen;
        this.decisions = new Decisions(revisions);
        this.rulings = new Rulings(queue, revisions, storeWork);
        this.storeWork = storeWork;
    }

    @Override
    public String name() {
        return "approval";
    }

    @Override
    public CompletableFuture<Void> inspect(ToolCall call) {
        ApprovalSettings current = settings.get();
        // Policies are about the tool that the agent called, and have had their say on a sequel's parent.
        List<ApprovalPolicy> candidates =
                call.parent() == null ? current.policies().of(call.server()) : List.of();
        List<ApprovalPolicy> policies = candidates.isEmpty()
                ? candidates
                : ApprovalPolicy.winners(
                        candidates, call.toolName(), call.tool().hints().destructive());
        if (policies.isEmpty() && call.holds().isEmpty()) {
            return PROCEED;
        }
        if (!call.holds().isEmpty()
                || ApprovalPolicy.strictest(policies).window() == null
                || call.arguments().length() > INLINE_BYTES) {
            return CompletableFuture.runAsync(() -> decide(call, caseOf(call, policies, current), current), storeWork);
        }
        Case details = caseOf(call, policies, current);
        return rulings.windowsAndDenialsOf(call.user())
                .thenCompose(known -> tryToClaimGrant(call, details, known)
                        ? PROCEED
                        : CompletableFuture.runAsync(() -> decide(call, details, current), storeWork));
    }

    /** False if none of the requests is a grant that covers the call. A denial of the call turns it away. */
    private static boolean tryToClaimGrant(ToolCall call, Case details, List<ApprovalRequest> open) {
        // A denial of these very arguments holds even inside a window that is open for any.
        for (ApprovalRequest request : open) {
            if (request.is(StoredRequest.State.DENIED, call)
                    && request.details().isRepeatedBy(details)) {
                throw new Detour(
                        "An approver has denied this very call.", () -> completedFuture(HeldReplies.denied(request)));
            }
        }
        for (ApprovalRequest grant : open) {
            if (grant.is(StoredRequest.State.APPROVED, call) && grant.details().covers(details)) {
                call.approvedBy(requireNonNull(grant.stored().ruling()).by());
                call.claim(new GrantUse(grant));
                return true;
            }
        }
        return false;
    }

    private void decide(ToolCall call, Case details, ApprovalSettings current) {
        List<ApprovalRequest> open = queue.openOf(call.user());
        if (tryToClaimGrant(call, details, open)) {
            return;
        }
        List<ApprovalRequest> grants = open.stream()
                .filter(request -> request.is(StoredRequest.State.APPROVED, call))
                .toList();
        // Any refusal wins: nobody should be asked about a call that a limit or a budget would stop.
        call.claims().forEach(tallies::rehearse);
        requireSomebodyElse(call);
        Case complete = details.asShown(summary(call), text -> screen.text(call, text));
        throw new Detour(
                "It would wait for approval, which allows %s."
                        .formatted(details.terms().describe()),
                () -> CompletableFuture.supplyAsync(() -> file(call, complete, grants, current), storeWork)
                        .thenCompose(Supplier::get));
    }

    /** Gives the rest of the detour, which waits if the request was there already. */
    private Supplier<CompletableFuture<Detour.Reply>> file(
            ToolCall call, Case details, List<ApprovalRequest> grants, ApprovalSettings current) {
        ApprovalSettings.OfServer server = current.of(call.server().name());
        ApprovalQueue.Filed filed = queue.file(call, details, server.expiry(), current.maxPending());
        if (filed.request().state() != StoredRequest.State.PENDING) {
            throw new StaleException();
        }
        List<RawJson> approved = grants.stream()
                .filter(grant -> !grant.details().argumentsDigest().equals(details.argumentsDigest()))
                .limit(MOST_NEAR_MISSES)
                .map(queue::arguments)
                .toList();
        Detour.Reply pending = HeldReplies.pending(call, filed.request(), approved);
        return () -> filed.isNew()
                ? completedFuture(pending)
                : awaitDecision(call, filed.request().id(), server.patience()).thenApply(undecided -> pending);
    }

    /** Decided afresh, a call whose request was withdrawn would file it again. */
    private CompletableFuture<Void> awaitDecision(ToolCall call, String id, Duration patience) {
        return Futures.recover(
                decisions.await(id, call.visit().revision(), patience),
                StaleException.class,
                stale -> CompletableFuture.runAsync(
                        () -> {
                            throw queue.find(id)
                                            .filter(request -> request.state() == StoredRequest.State.WITHDRAWN)
                                            .isPresent()
                                    ? new ProblemException(HeldReplies.WITHDRAWN)
                                    : stale;
                        },
                        storeWork));
    }

    /** What a rule, the SQL guard or an estimate holds is approved for one call with its exact arguments, whatever a policy says. */
    private static Case caseOf(ToolCall call, List<ApprovalPolicy> policies, ApprovalSettings current) {
        Terms ofPolicies = ApprovalPolicy.strictest(policies);
        Terms terms = call.holds().isEmpty() ? ofPolicies : Terms.STRICTEST;
        Set<String> channels = new TreeSet<>(current.of(call.server().name()).channels());
        for (ApprovalPolicy policy : policies) {
            channels.addAll(policy.channels());
            // The terms are in the key, so that tightening a policy voids what was granted under the old one.
            call.hold(new Hold(
                    "policy:" + policy.name() + ":" + ofPolicies.describe(),
                    "Policy '" + policy.name() + "' asks for approval of '" + call.toolName() + "'."));
        }
        return new Case(
                Digests.sha256(call.server().url().toString()),
                call.login(),
                Canonical.digest(call.arguments()),
                List.copyOf(call.holds()),
                terms,
                "",
                sqlArgument(call),
                call.tables(),
                call.estimate(),
                origin(call.parent()),
                channels,
                call.virtualServer(),
                call.member().caller().tokenId());
    }

    private static Case.@Nullable Origin origin(@Nullable Parent parent) {
        return parent == null
                ? null
                : new Case.Origin(
                        parent.id(),
                        parent.call().toolName(),
                        Case.Origin.keyOf(parent.call()),
                        parent.result().toString());
    }

    private static @Nullable String sqlArgument(ToolCall call) {
        SqlFacts sql = call.sql();
        return sql == null
                ? null
                : call.arguments().members().entrySet().stream()
                        .filter(argument ->
                                sql.text().equals(argument.getValue().string()))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(null);
    }

    private void requireSomebodyElse(ToolCall call) {
        Set<String> barred =
                tokenIssuers.behind(call.user(), call.member().caller().tokenId());
        Registry registry = call.visit().registry();
        Principals approvers = ApprovalRequest.approvers(registry, call.server().name());
        // Nobody knows who is in an identity provider's group until they sign in.
        boolean somebodyElse = !barred.containsAll(approvers.users())
                || approvers.teams().stream()
                        .map(name -> requireNonNull(registry.directory().teams().get(name)))
                        .anyMatch(team -> !team.idpGroups().isEmpty() || !barred.containsAll(team.members()));
        if (!somebodyElse) {
            throw new ProblemException(Problem.refused(
                    Problem.Reason.POLICY,
                    "It needs approval, but nobody else could approve it, and nobody may approve their own call. "
                            + call.holds().stream().map(Hold::reason).collect(Collectors.joining(" ")),
                    "Ask the team that runs Sluice to name an approver for '%s'."
                            .formatted(call.server().name())));
        }
    }

    /** Written anew, so that no amount of white space can push an argument out of sight. */
    private String summary(ToolCall call) {
        String arguments = Json.MAPPER.readTree(screen.arguments(call)).toString();
        return arguments.length() <= MAX_SUMMARY
                ? arguments
                : "%s [cut: %d more characters]"
                        .formatted(Excerpt.cut(arguments, MAX_SUMMARY), arguments.length() - MAX_SUMMARY);
    }
}
