package dev.sluice.server.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.call.Visit;
import dev.sluice.core.crypto.Canonical;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/**
 * The calls of modern clients that wait for input. Such a call is still under way, and its {@code requestState} only
 * points to it: sealed for that user, server, method and arguments, and good for one use.
 */
final class Continuations {
    private static final int MAX_PER_USER = 100;
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Sealer sealer;
    private final Map<String, Map<String, Waiting>> byUser = new ConcurrentHashMap<>();

    private record Waiting(Turns turns, ScheduledFuture<?> expiry) {}

    Continuations(Sealer sealer) {
        this.sealer = sealer;
    }

    /** Returns the state that continues the call. If none comes back in time, the call is cancelled. */
    String park(Turns turns, Message request) {
        Post post = turns.post();
        Map<String, Waiting> waiting = waitingFor(post.visit());
        if (waiting.size() >= MAX_PER_USER) {
            throw new ProblemException(Problem.refused(
                    Problem.Reason.RATE_LIMIT,
                    "You are over the limit of %d calls that wait for input.".formatted(MAX_PER_USER),
                    "Answer the others, or wait until they expire."));
        }
        String id = Randoms.id();
        Runnable expire = () -> Optional.ofNullable(waiting.remove(id))
                .ifPresent(late -> turns.execution().cancel());
        waiting.put(
                id,
                new Waiting(turns, post.exchange().loop().schedule(expire, PATIENCE.toSeconds(), TimeUnit.SECONDS)));
        return sealer.sealToText(id, context(post.visit(), request));
    }

    Turns take(Visit visit, Message request) {
        String id = sealer.openText(
                        requireNonNullElse(request.params().get("requestState").string(), ""), context(visit, request))
                .orElseThrow(
                        () -> RpcException.invalidParams(
                                "The requestState is not one that Sluice gave you for this very request. Send it unchanged, with the same arguments."));
        Waiting found = waitingFor(visit).remove(id);
        if (found == null) {
            throw RpcException.invalidParams(
                    "The requestState has been used, has expired, or belongs to another process of Sluice."
                            + " The call may have run in part. Check its effect before you make it anew.");
        }
        found.expiry().cancel(false);
        return found.turns();
    }

    private Map<String, Waiting> waitingFor(Visit visit) {
        return byUser.computeIfAbsent(visit.user().id(), any -> new ConcurrentHashMap<>());
    }

    private static String context(Visit visit, Message request) {
        RawJson params = request.params();
        RawJson arguments = params.get("arguments").isNull() ? RawJson.EMPTY_OBJECT : params.get("arguments");
        return String.join(
                "\n",
                "continuation",
                visit.user().id(),
                visit.mount().name(),
                request.method(),
                Canonical.digest(RawJson.of(new ArrayText(List.of(params.get("name"), params.get("uri"), arguments)))));
    }
}
