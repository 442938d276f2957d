package dev.sluice.server.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class OtelTest {
    @Test
    void anEmptyEndpointLeavesTracingOff() {
        assertThat(Otel.of(Map.of("OTEL_EXPORTER_OTLP_ENDPOINT", ""))).isEmpty();
    }

    @Test
    void aCollectorThatKeepsFailingIsOneLineInSluicesLog() throws IOException {
        HttpServer collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.start();
        Map<String, String> environment = Map.of(
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                "http://127.0.0.1:" + collector.getAddress().getPort(),
                "OTEL_METRICS_EXPORTER",
                "none");
        ListAppender<ILoggingEvent> lines = new ListAppender<>();
        lines.start();
        Logger log = (Logger) LoggerFactory.getLogger(SdkLog.class);
        log.addAppender(lines);
        try {
            for (int export = 0; export < 3; export++) {
                try (Otel otel = Otel.of(environment).orElseThrow()) {
                    otel.tracer.spanBuilder("call").startSpan().end();
                }
            }
        } finally {
            log.detachAppender(lines);
            collector.stop(0);
        }

        assertThat(lines.list)
                .extracting(ILoggingEvent::getFormattedMessage)
                .filteredOn(line -> line.contains("404"))
                .hasSize(1);
    }
}
