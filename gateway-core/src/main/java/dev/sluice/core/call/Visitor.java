package dev.sluice.core.call;

import dev.sluice.core.json.RawJson;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A caller who can be looked up again, because what was known of them may go out of date while they wait. */
@FunctionalInterface
public interface Visitor {
    /** Makes the attempt, and again with a fresh visit for as long as it fails with {@link StaleException}. */
    CompletableFuture<RawJson> attempt(Function<Visit, CompletableFuture<RawJson>> attempt);
}
