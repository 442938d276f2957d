package dev.sluice.policy.limit;

import dev.sluice.core.call.Stage;
import dev.sluice.core.call.ToolCall;
import dev.sluice.policy.scope.ByServer;
import dev.sluice.policy.scope.Per;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Claims a turn under every limit that is about the call. Only a call that is admitted uses one up. */
public record LimitStage(Supplier<ByServer<Limit>> limits) implements Stage {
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
                            every == null ? new Permit(limit, subject, call) : new Turn(limit, every, subject, call));
                }
            }
        }
        return PROCEED;
    }
}
