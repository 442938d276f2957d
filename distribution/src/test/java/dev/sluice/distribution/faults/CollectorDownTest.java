package dev.sluice.distribution.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.Ports;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CollectorDownTest {
    @Test
    void callsSucceedWithoutTheCollectorAndSpansArriveOnceItIsUp(@TempDir Path directory) throws Exception {
        int port = Ports.free();
        Map<String, String> environment = Map.of(
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                "http://127.0.0.1:" + port,
                "OTEL_METRICS_EXPORTER",
                "none",
                "OTEL_BSP_SCHEDULE_DELAY",
                "10");
        AtomicInteger exports = new AtomicInteger();
        HttpServer collector = HttpServer.create();
        collector.createContext("/v1/traces", exchange -> {
            exchange.getRequestBody().readAllBytes();
            exports.incrementAndGet();
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        try (FakeUpstream upstream = new FakeUpstream("echo", "drop");
                Replica replica = new Replica(directory, Replica.chat(upstream)).start(environment)) {
            McpClient ana = replica.client("chat", replica.token(Replica.ANA, Scope.MCP));
            try (Traffic traffic = new Traffic(1, Duration.ofMillis(10), n -> ana.call("echo", Map.of("n", n)))) {
                traffic.awaitSuccesses(30);

                collector.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
                collector.start();

                Replica.eventually(() -> assertThat(exports).hasPositiveValue());
                assertThat(traffic.failed).isEmpty();
            }
        } finally {
            collector.stop(0);
        }
    }
}
