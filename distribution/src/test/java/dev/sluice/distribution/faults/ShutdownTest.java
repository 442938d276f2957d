package dev.sluice.distribution.faults;

import static dev.sluice.distribution.faults.Replica.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.net.ConnectException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShutdownTest {
    private final FakeUpstream upstream = new FakeUpstream("echo", "slow");
    private final CountDownLatch finish = new CountDownLatch(1);

    @TempDir
    private Path directory;

    @BeforeEach
    void holdSlowCalls() {
        upstream.on("slow", call -> {
            finish.await();
            call.text("done");
        });
    }

    @AfterEach
    void stop() {
        upstream.close();
    }

    @Test
    void streamsEndAndARequestOnAnOpenConnectionIsServedAndACallWhoseClientLeftFinishes() throws Exception {
        try (Replica replica = new Replica(directory, "shutdown: {deadline: 5m}\n" + Replica.chat(upstream)).start();
                Wire listening = new Wire(replica);
                Wire silent = new Wire(replica);
                Wire racing = new Wire(replica)) {
            String token = replica.token(Replica.ANA, Scope.MCP);
            listening.send(Wire.head(token, 0).replace("POST", "GET")).readThrough("keep-alive");
            try (Wire leaving = new Wire(replica).call(token, "slow")) {
                eventually(() -> assertThat(upstream.calls()).hasSize(1));
            }
            String request = Wire.head(null, 0);
            racing.send(request.substring(0, 10));

            CompletableFuture<Void> stopped =
                    CompletableFuture.runAsync(replica::shutDown, step -> new Thread(step).start());

            assertThat(listening.readToEnd()).endsWith("0\r\n\r\n");
            assertThat(silent.readToEnd()).isEmpty();
            assertThatThrownBy(() -> new Wire(replica)).isInstanceOf(ConnectException.class);
            assertThat(racing.send(request.substring(10)).readToEnd())
                    .startsWith("HTTP/1.1 401")
                    .contains("connection: close");
            assertThat(replica.ops("/readyz").statusCode()).isEqualTo(503);
            assertThat(replica.ops("/healthz").statusCode()).isEqualTo(200);
            finish.countDown();
            stopped.get(1, TimeUnit.MINUTES);
            assertThat(replica.calls())
                    .extracting(call -> call.get("outcome").stringValue())
                    .containsExactly("ok");
        }
    }

    @Test
    void aReadThatOutlastsTheDeadlineIsCancelledInSnowflake() throws Exception {
        try (SnowflakeSandbox snowflake = SnowflakeSandbox.start();
                Replica replica = new Replica(
                                directory, "shutdown: {deadline: 1s}\n" + Replica.servers(snowflake, upstream))
                        .start()) {
            String token = replica.token(Replica.ANA, Scope.MCP);
            replica.consent(token, snowflake);
            String sql = "select 424242";
            snowflake.delayQueries(sql, Duration.ofMinutes(5));
            BooleanSupplier isRunning = () -> snowflake.queries().stream()
                    .anyMatch(query -> query.text().equals(sql)
                            && query.status().toString().equals("RUNNING"));
            var reply = replica.client("warehouse", token).callAsync("run_sql", Map.of("sql", sql));
            await().until(isRunning::getAsBoolean);

            replica.shutDown();

            assertThat(reply.join().reason()).isEqualTo("outcome_unknown");
            await().until(() -> !isRunning.getAsBoolean());
        }
    }

    @Test
    void aCallThatOutlastsTheDeadlineIsLoggedAsUnknown() throws Exception {
        try (Replica replica = new Replica(directory, "shutdown: {deadline: 1s}\n" + Replica.chat(upstream)).start();
                Wire waiting = new Wire(replica).call(replica.token(Replica.ANA, Scope.MCP), "slow")) {
            eventually(() -> assertThat(upstream.calls()).hasSize(1));

            replica.shutDown();

            assertThat(replica.calls())
                    .extracting(call -> call.get("outcome").stringValue())
                    .containsExactly("outcome_unknown");
        }
    }
}
