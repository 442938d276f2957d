package dev.sluice.policy.limit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.call.Stage;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.log.Claim;
import dev.sluice.policy.scope.ByServer;
import dev.sluice.policy.scope.Per;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Claims a turn under every limit that is about the call. Only a call that is admitted uses one up. */
public final class LimitStage implements Stage {
    private final Supplier<ByServer<Limit>> limits;
    private final Cache<String, long[]> fullWindows =
            Caffeine.newBuilder().maximumSize(100_000).executor(Runnable::run).build();

    public LimitStage(Supplier<ByServer<Limit>> limits) {
        this.limits = limits;
    }

    /** For a stage that is about to ask the upstream something: refuses now if admission is known to refuse. */
    public static void refuseIfKnownOver(ToolCall call) {
        for (Claim claim : call.claims()) {
            if (claim instanceof Turn turn) {
                turn.refuseIfKnownFull();
            }
        }
    }

    @Override
    public String name() {
        return "limits";
    }

    @Override
    public CompletableFuture<Void> inspect(ToolCall call) {
        for (Limit limit : limits.get().of(call.server())) {
            if (limit.appliesTo(call)) {
                Duration every = limit.every();
                for (Per.Subject subject :
                        limit.per().subjects(call.member(), call.server().name(), call.toolName())) {
                    call.claim(
                            every == null
                                    ? new Permit(limit, subject, call)
                                    : new Turn(limit, every, subject, call, fullWindows));
                }
            }
        }
        return PROCEED;
    }
}
