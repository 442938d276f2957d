package dev.sluice.core.trace;

import dev.sluice.core.json.RawJson;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface Tracing {
    Tracing OFF = (method, meta, headers) -> Trace.NONE;

    /** Continues the trace that the request's {@code _meta} names, or else the one that its headers do. */
    Trace start(String method, RawJson meta, Function<String, @Nullable String> headers);
}
