package dev.sluice.server.telemetry;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Product;
import dev.sluice.core.trace.Trace;
import dev.sluice.core.trace.Tracing;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.context.propagation.TextMapPropagator;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Traces and metrics by OTLP, set up by the standard {@code OTEL_*} variables. Without an endpoint, none of it is loaded. */
public final class Otel implements Tracing, AutoCloseable {
    private static final Pattern SWITCHES_ON =
            Pattern.compile("OTEL_EXPORTER_OTLP_(\\w+_)?ENDPOINT|OTEL_(TRACES|METRICS)_EXPORTER");

    /** From the MCP semantic conventions. */
    private static final List<Double> BUCKETS =
            List.of(0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0);

    private static final TextMapGetter<Function<String, @Nullable String>> FIELDS =
            (fields, key) -> fields == null ? null : fields.apply(key);

    final Tracer tracer;
    final TextMapPropagator propagator;
    final DoubleHistogram durations;
    private final OpenTelemetrySdk sdk;

    private Otel(Map<String, String> environment) {
        SdkLog.install();
        Map<String, String> properties = new HashMap<>(Map.of(
                "otel.service.name",
                "sluice",
                "otel.exporter.otlp.protocol",
                "http/protobuf",
                "otel.logs.exporter",
                "none"));
        environment.forEach((name, value) -> {
            if (name.startsWith("OTEL_")) {
                properties.put(name.toLowerCase(Locale.ROOT).replace('_', '.'), value);
            }
        });
        if (environment.getOrDefault("OTEL_RESOURCE_ATTRIBUTES", "").contains("service.name=")
                && !environment.containsKey("OTEL_SERVICE_NAME")) {
            properties.remove("otel.service.name");
        }
        if (properties.containsValue("grpc")) {
            throw new IllegalArgumentException(
                    "OTLP is sent over HTTP: set OTEL_EXPORTER_OTLP_PROTOCOL to http/protobuf, usually with port 4318");
        }
        try {
            this.sdk = AutoConfiguredOpenTelemetrySdk.builder()
                    .addPropertiesSupplier(() -> properties)
                    .disableShutdownHook()
                    .build()
                    .getOpenTelemetrySdk();
        } catch (ConfigurationException e) {
            throw new IllegalArgumentException("The OTEL_* variables cannot be used: " + e.getMessage(), e);
        }
        this.tracer = sdk.getTracer("dev.sluice", Product.VERSION);
        this.propagator = sdk.getPropagators().getTextMapPropagator();
        this.durations = sdk.getMeter("dev.sluice")
                .histogramBuilder("mcp.server.operation.duration")
                .setUnit("s")
                .setExplicitBucketBoundariesAdvice(BUCKETS)
                .build();
    }

    public static Optional<Otel> of(Map<String, String> environment) {
        // The specification has an empty variable count as unset.
        Map<String, String> set = new HashMap<>(environment);
        set.values().removeIf(String::isBlank);
        boolean on = set.keySet().stream().anyMatch(SWITCHES_ON.asMatchPredicate())
                && !Boolean.parseBoolean(set.get("OTEL_SDK_DISABLED"));
        return on ? Optional.of(new Otel(set)) : Optional.empty();
    }

    /** HTTP and MCP are traced independently, so where both name a trace the HTTP one is a link. */
    @Override
    public Trace start(String method, RawJson meta, Function<String, @Nullable String> headers) {
        Context http = propagator.extract(Context.root(), headers, FIELDS);
        Context parent = propagator.extract(http, key -> meta.get(key).string(), FIELDS);
        var span = tracer.spanBuilder(method).setSpanKind(SpanKind.SERVER).setParent(parent);
        if (!Span.fromContext(parent)
                .getSpanContext()
                .equals(Span.fromContext(http).getSpanContext())) {
            span.addLink(Span.fromContext(http).getSpanContext());
        }
        return new CallSpan(this, method, parent.with(span.startSpan()));
    }

    /** With the collector down, the SDK's own shutdown blocks before it returns anything to wait for. */
    @Override
    public void close() {
        CompletableFuture.runAsync(sdk::close)
                .completeOnTimeout(null, 5, TimeUnit.SECONDS)
                .join();
    }
}
