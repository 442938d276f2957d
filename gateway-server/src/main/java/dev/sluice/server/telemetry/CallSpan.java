package dev.sluice.server.telemetry;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.async.Futures;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.Decision;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.trace.Trace;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import java.net.URI;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;

/** One request's span, named as the MCP semantic conventions ask. It holds what the call log does, and no result. */
final class CallSpan implements Trace {
    private static final Logger LOG = LoggerFactory.getLogger(CallSpan.class);
    private static final int MAX_ARGUMENTS = 8_192;
    private static final Set<Outcome> FAILURES =
            EnumSet.of(Outcome.UPSTREAM, Outcome.OUTCOME_UNKNOWN, Outcome.UNAVAILABLE);

    private final Otel otel;
    private final String method;
    private final Context own;
    private final Span span;
    private final long startedAt = System.nanoTime();
    private volatile Context outgoing;
    private volatile @Nullable Attributes labels;

    CallSpan(Otel otel, String method, Context own) {
        this.otel = otel;
        this.method = method;
        this.own = own;
        this.outgoing = own;
        this.span = Span.fromContext(own);
    }

    @Override
    public boolean isOn() {
        return true;
    }

    @Override
    public <T> CompletableFuture<T> during(String name, CompletableFuture<T> wait) {
        return wait.isDone()
                ? wait
                : ending(otel.tracer.spanBuilder(name).setParent(own).startSpan(), wait, false);
    }

    @Override
    public CompletableFuture<RawJson> sending(String tool, URI url, Supplier<CompletableFuture<RawJson>> send) {
        Span client = otel.tracer
                .spanBuilder(name(tool))
                .setParent(own)
                .setSpanKind(SpanKind.CLIENT)
                .setAllAttributes(conventional(tool)
                        .put("server.address", url.getHost())
                        .put("server.port", Urls.port(url))
                        .build())
                .startSpan();
        outgoing = own.with(client);
        return ending(client, Futures.attempt(send), true);
    }

    @Override
    public Map<String, String> context() {
        Map<String, String> fields = new HashMap<>();
        otel.propagator.inject(outgoing, fields, (carrier, key, value) -> fields.put(key, value));
        return fields;
    }

    /** A sequel is part of its parent's request, and shows as an event. */
    @Override
    public void describe(@Nullable String tool, CallEntry entry, Decision decision, CallEnding ending) {
        AttributesBuilder bounded = conventional(tool)
                .put("sluice.server", entry.server())
                .put("sluice.decision", Values.label(decision))
                .put("sluice.outcome", Values.label(ending.outcome()));
        if (ending.outcome() != Outcome.OK && ending.outcome() != Outcome.HELD) {
            bounded.put("error.type", Values.label(ending.outcome()));
            span.setStatus(StatusCode.ERROR, requireNonNullElse(ending.detail(), ""));
        }
        Attributes all = bounded.build().toBuilder()
                .put("enduser.id", entry.caller().name())
                .put("gen_ai.tool.call.arguments", Excerpt.cut(entry.arguments(), MAX_ARGUMENTS))
                .put(AttributeKey.stringKey("sluice.query_id"), ending.queryId())
                .build();
        if (labels == null) {
            labels = bounded.build();
            span.updateName(name(tool)).setAllAttributes(all);
        } else {
            span.addEvent(name(tool), all);
        }
        mark(LOG.atLevel(FAILURES.contains(ending.outcome()) ? Level.INFO : Level.DEBUG))
                .log(
                        "{} on '{}' for {}: {}",
                        name(tool),
                        entry.server(),
                        entry.caller().name(),
                        Values.label(ending.outcome()));
    }

    @Override
    public LoggingEventBuilder mark(LoggingEventBuilder line) {
        return line.addKeyValue("trace_id", span.getSpanContext().getTraceId())
                .addKeyValue("span_id", span.getSpanContext().getSpanId());
    }

    @Override
    public void end() {
        span.end();
        otel.durations.record(
                (System.nanoTime() - startedAt) / 1e9,
                requireNonNullElse(labels, conventional(null).build()),
                own);
    }

    private boolean isTool(@Nullable String tool) {
        return tool != null && !tool.equals(method);
    }

    private String name(@Nullable String tool) {
        return isTool(tool) ? method + " " + tool : method;
    }

    private AttributesBuilder conventional(@Nullable String tool) {
        AttributesBuilder attributes =
                Attributes.builder().put("mcp.method.name", method).put("network.transport", "tcp");
        return isTool(tool)
                ? attributes.put("gen_ai.operation.name", "execute_tool").put("gen_ai.tool.name", requireNonNull(tool))
                : attributes;
    }

    /** A failure's own words are left out: they have not been screened. A stage that refuses has not failed. */
    private static <T> CompletableFuture<T> ending(Span child, CompletableFuture<T> wait, boolean marksFailure) {
        return wait.whenComplete((value, failure) -> {
            if (failure != null && marksFailure) {
                child.setStatus(StatusCode.ERROR);
            }
            child.end();
        });
    }
}
