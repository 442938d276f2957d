package dev.sluice.distribution.faults;

import static dev.sluice.distribution.faults.Replica.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.clients.Program;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Real signals, sent to a real process. The property {@code kills} says how many. */
class KillTest {
    private static final int KILLS = Integer.getInteger("kills", 2);
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    @Test
    void aKillLosesNothingAndRepeatsNothingAndSigtermLetsACallFinish(@TempDir Path directory) throws Exception {
        try (SnowflakeSandbox snowflake = SnowflakeSandbox.start();
                FakeUpstream upstream = new FakeUpstream("echo", "drop", "slow");
                Replica replica = new Replica(directory, Replica.servers(snowflake, upstream))) {
            snowflake.setSingleUseRefreshTokens(true);
            String token = replica.token(Replica.ANA, Scope.MCP);
            String gwen = replica.token(Replica.GWEN, Scope.API);
            McpClient chat = replica.client("chat", token);
            McpClient warehouse = replica.client("warehouse", token);
            Program process = replica.launch(QUICK_START);
            replica.consent(token, snowflake);
            Random moments = new Random(1);
            List<Integer> answered = new ArrayList<>();

            for (int kill = 0; kill < KILLS; kill++) {
                Map<String, Integer> approved = Map.of("n", -1 - kill);
                try (Traffic traffic = new Traffic(8, Duration.ofMillis(2), n -> chat.call("echo", Map.of("n", n)))) {
                    traffic.awaitSuccesses(50 + moments.nextInt(100));
                    snowflake.expireAccessTokens();
                    assertThat(warehouse.sql("select " + kill).succeeded()).isTrue();
                    replica.approve(chat.call("drop", approved), gwen);
                    process.close();
                    answered.addAll(traffic.succeeded);
                }
                process = replica.launch(QUICK_START);
                assertThat(chat.call("drop", approved).succeeded())
                        .as("the approved call")
                        .isTrue();
                assertThat(chat.call("drop", approved).succeeded())
                        .as("its second use")
                        .isFalse();
                replica.api(
                        gwen,
                        "POST",
                        "/approvals/%s/deny"
                                .formatted(chat.call("drop", approved)
                                        .result()
                                        .at("/_meta/approval_id")
                                        .stringValue()),
                        "{\"reason\":\"once\"}");
            }
            snowflake.expireAccessTokens();
            assertThat(warehouse.sql("select current_user()").rows()).containsExactly(List.of("ANA"));

            List<Integer> seen = upstream.calls().stream()
                    .map(call -> call.arguments().get("n").intValue())
                    .toList();
            finishesACallAfterSigterm(replica, process, upstream, chat);
            List<JsonNode> log = replica.calls();
            assertThat(seen).doesNotHaveDuplicates();
            assertThat(Set.copyOf(seen).containsAll(answered))
                    .as("every answered call ran")
                    .isTrue();
            assertThat(log.stream()
                            .map(row -> row.at("/arguments/n").asInt(0))
                            .collect(Collectors.toSet())
                            .containsAll(seen))
                    .as("every call that ran is in the log")
                    .isTrue();
            Map<String, Long> outcomes = log.stream()
                    .collect(Collectors.groupingBy(row -> row.get("outcome").stringValue(), Collectors.counting()));
            assertThat(outcomes).doesNotContainKey("running");
            System.out.printf(
                    "FIGURE %d kills: the upstream saw %d calls; the log has %s%n", KILLS, seen.size(), outcomes);
        }
    }

    private static void finishesACallAfterSigterm(
            Replica replica, Program process, FakeUpstream upstream, McpClient chat) throws Exception {
        CountDownLatch arrived = new CountDownLatch(1);
        upstream.on("slow", call -> {
            arrived.countDown();
            eventually(() -> assertThat(replica.ops("/readyz").body()).contains("shutting down"));
            call.text("done");
        });
        CompletableFuture<Answer> slow = chat.callAsync("slow", Map.of());
        assertThat(arrived.await(1, TimeUnit.MINUTES)).isTrue();
        process.stop();
        assertThat(slow.join().text()).isEqualTo("done");
    }
}
