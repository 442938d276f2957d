package dev.sluice.core.trace;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.Decision;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.spi.LoggingEventBuilder;

/** With tracing off this is {@link #NONE}, and costs a call nothing. */
public interface Trace {
    Trace NONE = new Trace() {};

    default boolean isOn() {
        return false;
    }

    /** Shows a wait as a child span. What is over already was no wait, and gets none. */
    default <T> CompletableFuture<T> during(String name, CompletableFuture<T> wait) {
        return wait;
    }

    /** Shows a request to an upstream as a child span. */
    default CompletableFuture<RawJson> sending(String tool, URI url, Supplier<CompletableFuture<RawJson>> send) {
        return send.get();
    }

    /** The W3C fields that continue the trace upstream, in place of the client's. */
    default Map<String, String> context() {
        return Map.of();
    }

    /** The tool is null unless it is known to exist. */
    default void describe(@Nullable String tool, CallEntry entry, Decision decision, CallEnding ending) {}

    /** Adds the ids that lead from a line of the log to this trace. */
    default LoggingEventBuilder mark(LoggingEventBuilder line) {
        return line;
    }

    default void end() {}
}
