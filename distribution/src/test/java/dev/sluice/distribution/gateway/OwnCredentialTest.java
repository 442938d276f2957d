package dev.sluice.distribution.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A call carries its own caller's upstream credential and no other. */
class OwnCredentialTest {
    private static final String WHO_AM_I = "select current_user(), count(*) from orders";
    private static SnowflakeSandbox snowflake;
    private static TestGateway gateway;
    private static McpClient ana;
    private static McpClient ben;

    @BeforeAll
    static void start(@TempDir Path directory) {
        snowflake = SnowflakeSandbox.start();
        snowflake.setSingleUseRefreshTokens(true);
        gateway = TestGateway.start(directory, """
                servers:
                  warehouse: {%s, access: {users: [ana@example.com, ben@example.com]}, tools: {run_sql: {}}}
                """.formatted(TestGateway.entryFor(snowflake)));
        ana = gateway.connected("ana", "warehouse", snowflake);
        ben = gateway.connected("ben", "warehouse", snowflake).modern();
    }

    @AfterAll
    static void stop() {
        gateway.close();
        snowflake.close();
    }

    @Test
    void twoUsersInterleavedSeeTheirOwnRows() {
        List<CompletableFuture<Answer>> answers = IntStream.range(0, 40)
                .mapToObj(i -> (i % 2 == 0 ? ana : ben).callAsync("run_sql", Map.of("sql", WHO_AM_I)))
                .toList();

        for (int i = 0; i < answers.size(); i++) {
            assertThat(answers.get(i).join().rows())
                    .containsExactly(i % 2 == 0 ? List.of("ANA", "1500") : List.of("BEN", "2000"));
        }
    }

    @Test
    void aHundredCallsAtTokenExpiryCauseOneRefresh() {
        assertThat(ana.sql("select 1").succeeded()).isTrue();
        snowflake.expireAccessTokens();
        snowflake.clearObservations();

        List<CompletableFuture<Answer>> answers = IntStream.range(0, 100)
                .mapToObj(i -> ana.callAsync("run_sql", Map.of("sql", "select " + i)))
                .toList();

        for (int i = 0; i < answers.size(); i++) {
            assertThat(answers.get(i).join().rows()).containsExactly(List.of(Integer.toString(i)));
        }
        assertThat(snowflake.refreshes()).isEqualTo(1);
        assertThat(snowflake.calls()).hasSize(100);
    }

    @Test
    void aRestartNeedsNoNewConsentAndKeepsTheSession() {
        McpClient session = ana.initialized("2025-06-18");

        gateway.restart();

        assertThat(session.sql(WHO_AM_I).rows()).containsExactly(List.of("ANA", "1500"));
        assertThat(gateway.calls())
                .last()
                .satisfies(call -> assertThat(call.get("client").stringValue()).isEqualTo("test/1"));
    }
}
