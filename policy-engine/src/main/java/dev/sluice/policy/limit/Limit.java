package dev.sluice.policy.limit;

import dev.sluice.core.call.ToolCall;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Principals;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.scope.Mode;
import dev.sluice.policy.scope.Per;
import dev.sluice.policy.scope.Reach;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code limits}.
 *
 * @param every the window that {@code calls} are counted in; null if they are calls at once
 * @param users null if it is for everybody
 */
public record Limit(
        String name,
        Reach reach,
        @Nullable Principals users,
        Per per,
        int calls,
        @Nullable Duration every,
        Mode mode) {
    private static final int MOST_CONCURRENT = 10_000;

    public static Limit read(String name, Section limit, Registry registry) {
        Optional<Integer> concurrent = limit.find("concurrent", Values.between(1, MOST_CONCURRENT));
        if (concurrent.isPresent() && (limit.has("calls") || limit.has("every"))) {
            throw limit.error(
                    "concurrent", "a limit has either 'concurrent', or 'calls' and 'every'; make it two limits");
        }
        return new Limit(
                name,
                Reach.read(limit, registry),
                limit.narrows("users") ? registry.directory().principals(limit, "users") : null,
                limit.get("per", Values.oneOf(Per.class), Per.USER),
                concurrent.orElseGet(() -> limit.get("calls", Values.between(1, Integer.MAX_VALUE))),
                concurrent.isPresent() ? null : limit.get("every", Units::duration),
                Mode.read(limit));
    }

    boolean appliesTo(ToolCall call) {
        return reach.includesTool(call.toolName()) && (users == null || users.include(call.member()));
    }

    /** Refuses the call, or in report mode notes that it would have. */
    void exceeded(ToolCall call, String cause, String remedy) {
        if (mode == Mode.ENFORCE) {
            throw new ProblemException(Problem.refused(Problem.Reason.RATE_LIMIT, cause, remedy));
        }
        call.note("Limit '%s' would have refused the call.".formatted(name));
    }
}
