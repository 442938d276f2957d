package dev.sluice.distribution.telemetry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.InvalidProtocolBufferException;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a collector that decodes real OTLP. */
class TracingTest {
    private static final Queue<Span> SPANS = new ConcurrentLinkedQueue<>();
    private static final Queue<String> METRICS = new ConcurrentLinkedQueue<>();
    private static HttpServer collector;
    private static SnowflakeSandbox snowflake;
    private static FakeUpstream chat;
    private static TestGateway gateway;

    private final String traceId = HexFormat.of().formatHex(Randoms.bytes(16));
    private final String traceparent = "00-" + traceId + "-00f067aa0ba902b7-01";

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/", exchange -> {
            collect(
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestBody().readAllBytes());
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        collector.start();
        snowflake = SnowflakeSandbox.start();
        chat = new FakeUpstream("post");
        gateway = TestGateway.start(
                directory,
                """
                servers:
                  warehouse: {%s, access: {users: [ana@example.com, ben@example.com]}, tools: {run_sql: {}}}
                  chat: {url: '%s', access: {users: [ana@example.com]}, tools: {post: {}}}
                guardrails:
                  pii: {check: results, detect: [email]}
                """.formatted(TestGateway.entryFor(snowflake), chat.url()),
                Map.of(
                        "OTEL_EXPORTER_OTLP_ENDPOINT",
                                "http://127.0.0.1:" + collector.getAddress().getPort(),
                        "OTEL_BSP_SCHEDULE_DELAY", "50",
                        "OTEL_METRIC_EXPORT_INTERVAL", "200"));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        snowflake.close();
        chat.close();
        collector.stop(0);
    }

    @Test
    void aCallIsASpanWithChildrenForEstimateRefreshAndUpstream() {
        McpClient ana = gateway.connected("ana", "warehouse", snowflake);
        String sql = "select count(*) from prod.sales.orders";
        ana.sql(sql + " where true");
        snowflake.expireAccessTokens();

        assertThat(ana.with("traceparent", traceparent).sql(sql).succeeded()).isTrue();

        Span call = serverSpan();
        assertThat(call.getName()).isEqualTo("tools/call run_sql");
        assertThat(attributes(call))
                .containsEntry("mcp.method.name", "tools/call")
                .containsEntry("enduser.id", "ana@example.com")
                .containsEntry("sluice.server", "warehouse")
                .containsEntry("sluice.decision", "allowed")
                .containsEntry("gen_ai.tool.call.arguments", "{\"sql\":\"" + sql + "\"}");
        assertThat(spans().filter(span -> span.getParentSpanId().equals(call.getSpanId()))
                        .map(Span::getName))
                .contains("estimate", "refresh", "tools/call run_sql");
        await().until(() -> METRICS.stream().anyMatch(export -> export.contains("mcp.server.operation.duration")));
    }

    @Test
    void aRefreshThatIsDueIsAChildToo() {
        snowflake.setAccessTokenValidity(Duration.ofSeconds(1));
        McpClient ben = gateway.connected("ben", "warehouse", snowflake).with("traceparent", traceparent);
        snowflake.setAccessTokenValidity(Duration.ofMinutes(10));
        await().pollDelay(Duration.ofSeconds(1)).until(() -> ben.sql("select 1").succeeded());

        await().untilAsserted(() -> assertThat(spans().map(Span::getName)).contains("credential", "refresh"));
    }

    @Test
    void theTraceInMetaGoesOnUpstreamAndInputsAreMasked() {
        gateway.client("ana@example.com", "chat")
                .request(
                        "tools/call",
                        Map.of(
                                "name", "post",
                                "arguments", Map.of("to", "marked@example.org", "password", "correct-horse"),
                                "_meta", Map.of("traceparent", traceparent)));

        assertThat(serverSpan().toString()).contains("[email]").doesNotContain("marked@", "correct-horse");
        Span upstream = spans().filter(span -> span.getKind() == Span.SpanKind.SPAN_KIND_CLIENT)
                .findFirst()
                .orElseThrow();
        assertThat(chat.calls().get(0).message().at("/params/_meta/traceparent").stringValue())
                .startsWith("00-" + traceId + "-"
                        + HexFormat.of().formatHex(upstream.getSpanId().toByteArray()));
    }

    @Test
    void aRefusalIsASpanTooUnderABoundedName() {
        gateway.client("ana@example.com", "chat")
                .with("traceparent", traceparent)
                .call("made_up_" + traceId, Map.of());

        assertThat(serverSpan().getName()).isEqualTo("tools/call");
        assertThat(attributes(serverSpan()))
                .containsEntry("sluice.decision", "refused")
                .containsEntry("error.type", "unknown_tool");
    }

    private static void collect(String path, byte[] body) throws InvalidProtocolBufferException {
        if (path.equals("/v1/traces")) {
            ExportTraceServiceRequest.parseFrom(body)
                    .getResourceSpansList()
                    .forEach(resource ->
                            resource.getScopeSpansList().forEach(scope -> SPANS.addAll(scope.getSpansList())));
        } else {
            METRICS.add(new String(body, ISO_8859_1));
        }
    }

    private Stream<Span> spans() {
        return SPANS.stream()
                .filter(span -> HexFormat.of()
                        .formatHex(span.getTraceId().toByteArray())
                        .equals(traceId));
    }

    private Span serverSpan() {
        return await().until(
                        () -> spans().filter(span -> span.getKind() == Span.SpanKind.SPAN_KIND_SERVER)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private static Map<String, String> attributes(Span span) {
        return span.getAttributesList().stream()
                .collect(Collectors.toMap(
                        KeyValue::getKey, attribute -> attribute.getValue().getStringValue()));
    }
}
