package dev.sluice.server.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.call.CallObserver;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.Outcome;
import dev.sluice.policy.approval.ApprovalQueue;
import dev.sluice.policy.guardrail.Action;
import dev.sluice.policy.guardrail.FindingsObserver;
import dev.sluice.policy.guardrail.Side;
import dev.sluice.server.net.ByteBudget;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prometheus metrics. Labels come from the configuration and from upstreams' lists, never from callers. */
public final class Metrics implements CallObserver, FindingsObserver {
    private static final Duration[] BUCKETS = Stream.of(
                    "5ms", "25ms", "100ms", "250ms", "500ms", "1s", "2.5s", "5s", "10s", "30s", "1m", "5m", "15m")
            .map(Units::duration)
            .toArray(Duration[]::new);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<Labels, Meters> meters = new ConcurrentHashMap<>();

    private record Labels(String server, String tool, Outcome outcome) {}

    private record Meters(Counter calls, Timer duration) {}

    public Metrics(ByteBudget budget) {
        new JvmMemoryMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
        Gauge.builder("sluice.buffered", budget::used)
                .baseUnit("bytes")
                .description("Requests and replies held in memory")
                .register(registry);
    }

    @Override
    public void onEnd(String server, @Nullable String tool, CallEnding ending) {
        Meters of = meters.computeIfAbsent(
                new Labels(server, requireNonNullElse(tool, "(unknown)"), ending.outcome()), this::register);
        of.calls.increment();
        of.duration.record(ending.duration());
    }

    @Override
    public void found(String server, String guardrail, Side side, Action action, String kind, int count) {
        registry.counter(
                        "sluice.guardrail.findings",
                        "server",
                        server,
                        "guardrail",
                        guardrail,
                        "side",
                        Values.label(side),
                        "action",
                        Values.label(action),
                        "kind",
                        kind)
                .increment(count);
    }

    /** Read from the store at each scrape, so every replica reports the same. */
    public void watchApprovals(ApprovalQueue queue) {
        Gauge.builder("sluice.approvals.pending", () -> queue.pendingSince().size())
                .description("Requests that wait for a decision")
                .register(registry);
        Gauge.builder(
                        "sluice.approvals.longest.wait",
                        () -> queue.pendingSince().stream()
                                .mapToLong(since ->
                                        Duration.between(since, Instant.now()).toSeconds())
                                .max()
                                .orElse(0))
                .baseUnit("seconds")
                .description("Of the requests that wait for a decision")
                .register(registry);
    }

    public Route route() {
        return Route.get(
                "/metrics",
                request -> Response.of(
                        200,
                        "text/plain; version=0.0.4; charset=utf-8",
                        registry.scrape().getBytes(UTF_8)));
    }

    private Meters register(Labels labels) {
        Tags tags = Tags.of("server", labels.server, "tool", labels.tool, "outcome", Values.label(labels.outcome));
        return new Meters(
                Counter.builder("sluice.calls")
                        .description("Tool calls that have ended")
                        .tags(tags)
                        .register(registry),
                Timer.builder("sluice.call.duration")
                        .description("From deciding on a tool call to its end")
                        .tags(tags)
                        .serviceLevelObjectives(BUCKETS)
                        .register(registry));
    }
}
