package dev.sluice.distribution.policy;

import static dev.sluice.distribution.policy.HeldCallsTest.pending;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.clients.Program;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.server.cli.Main;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What was acknowledged survives {@code kill -9}. */
class KilledGatewayTest {
    @Test
    void pendingRequestsAndGrantsSurviveAndASpentGrantStaysSpent(@TempDir Path directory) throws IOException {
        try (LazySnowflake snowflake = new LazySnowflake();
                TestGateway gateway = TestGateway.start(
                        directory, "servers: {db: {%s, approval_wait: 0s}}".formatted(snowflake.entry()))) {
            McpClient ana = gateway.client("ana@example.com", "db");
            ApiClient gwen = ApiClient.of(gateway, "gwen@example.com");
            gateway.close();

            String waiting;
            // Closing a program kills it.
            try (Program doomed = serve(directory)) {
                doomed.awaitOutput("is ready at ");
                waiting = pending(ana.sql("drop table waiting"));
                for (String sql : List.of("drop table granted", "drop table spent")) {
                    gwen.post("/approvals/" + pending(ana.sql(sql)) + "/approve", "")
                            .expect(200);
                }
                assertThat(ana.sql("drop table spent").succeeded()).isTrue();
            }
            gateway.restart();

            assertThat(pending(ana.sql("drop table waiting"))).isEqualTo(waiting);
            assertThat(gwen.get("/approvals/" + waiting).text("/arguments/sql")).isEqualTo("drop table waiting");
            assertThat(ana.sql("drop table granted").succeeded()).isTrue();
            assertThat(ana.sql("drop table spent").succeeded()).isFalse();
            assertThat(snowflake.upstream.calls())
                    .map(call -> call.arguments().get("sql").stringValue())
                    .containsExactly("drop table spent", "drop table granted");
        }
    }

    private static Program serve(Path directory) throws IOException {
        return new Program(
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path"),
                                Main.class.getName(),
                                "serve")
                        .directory(directory.toFile())
                        .redirectErrorStream(true),
                directory);
    }
}
