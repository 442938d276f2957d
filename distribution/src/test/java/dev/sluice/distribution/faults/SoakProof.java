package dev.sluice.distribution.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Run by {@code benchmarks/faults}. */
class SoakProof {
    private static final int MINUTES = 10;
    private static final int WARM_UP_MINUTES = 2;

    @Test
    void memoryStaysFlat(@TempDir Path directory) throws Exception {
        try (SnowflakeSandbox snowflake = SnowflakeSandbox.start();
                FakeUpstream upstream = new FakeUpstream("echo", "drop");
                Replica replica = new Replica(directory, Replica.servers(snowflake, upstream))) {
            String token = replica.token(Replica.ANA, Scope.MCP);
            replica.launch(Footprint.SMALL_HEAP);
            replica.consent(token, snowflake);
            McpClient chat = replica.client("chat", token);
            List<Footprint> minutes = new ArrayList<>();
            try (Traffic traffic = new Traffic(4, Duration.ofMillis(80), n -> switch (n % 10) {
                case 0 -> replica.client("warehouse", token).sql("select " + n);
                case 1 -> chat.initialized("2025-06-18").call("echo", Map.of("n", n));
                case 2 -> chat.modern().call("echo", Map.of("text", "x".repeat(8_000) + n));
                default -> chat.call("echo", Map.of("n", n));
            })) {
                while (minutes.size() < MINUTES) {
                    snowflake.expireAccessTokens();
                    TimeUnit.MINUTES.sleep(1);
                    minutes.add(Footprint.of(replica, directory));
                    System.out.printf(
                            "FIGURE soak, minute %d: %d calls, %d failed, %s%n",
                            minutes.size(),
                            traffic.succeeded.size(),
                            traffic.failed.size(),
                            minutes.get(minutes.size() - 1));
                }
                assertThat(traffic.failed).isEmpty();
            }
            assertThat(minutes.get(MINUTES - 1).liveHeap())
                    .isLessThan(minutes.get(WARM_UP_MINUTES - 1).liveHeap() * 11 / 10);
        }
    }
}
