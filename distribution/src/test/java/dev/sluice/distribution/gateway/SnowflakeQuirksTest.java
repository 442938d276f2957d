package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.McpFault;
import dev.sluice.sandbox.snowflake.Quirk;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The connector works whichever way Snowflake behaves where it is not documented. */
class SnowflakeQuirksTest {
    private static SnowflakeSandbox snowflake;
    private static TestGateway gateway;

    @BeforeAll
    static void start(@TempDir Path directory) {
        snowflake = SnowflakeSandbox.start();
        snowflake.setSingleUseRefreshTokens(true);
        snowflake.setPageSize(3);
        // A server for each quirk, so that each starts with consent and a handshake.
        String servers = Stream.of(Quirk.values())
                .map(quirk -> "  %s: {%s}\n".formatted(quirk, entry(snowflake)))
                .collect(Collectors.joining());
        gateway = TestGateway.start(directory, "servers:\n%s  usual: {%s}".formatted(servers, entry(snowflake)));
    }

    @AfterEach
    void behaveAsUsual() {
        Stream.of(Quirk.values()).forEach(quirk -> snowflake.set(quirk, false));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        snowflake.close();
    }

    @ParameterizedTest
    @EnumSource(Quirk.class)
    void aUserConsentsListsQueriesAndRefreshes(Quirk quirk) {
        snowflake.set(quirk, true);
        McpClient ana = gateway.connected("ana", quirk.name(), snowflake).with("X-Snowflake-Role", "ANALYST_APAC");

        assertThat(ana.toolNames()).contains("run_sql", "revenue", "search_tickets", "close_ticket", "support_agent");
        assertThat(ana.modern()
                        .call("search_tickets", Map.of("query", "refund"))
                        .body())
                .contains("results")
                .doesNotContain("\"isError\":true");
        snowflake.expireAccessTokens();
        snowflake.endSessions();
        snowflake.clearObservations();
        assertThat(ana.sql("select current_role(), count(*) from orders").rows())
                .containsExactly(List.of("ANALYST_EMEA", "1500"));
        assertThat(snowflake.refreshes()).isEqualTo(1);
        assertThat(ana.call("absent", Map.of()).errorCode()).isEqualTo(-32602);

        Map.of(McpFault.ADDRESS_BLOCKED, "network policy blocks", McpFault.RATE_LIMITED, "limiting the rate")
                .forEach((fault, words) -> {
                    snowflake.failMcpRequests(1, fault);
                    assertThat(ana.call("revenue", Map.of("message", "total")).text())
                            .startsWith("The call did not run.")
                            .contains(words);
                });
        assertThat(snowflake.refreshes()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "NO_USAGE,upstream,grant your role USAGE",
        "NETWORK_POLICY_REQUIRED,upstream,network policy",
        "INVALID_JWT,upstream,DESCRIBE USER",
        "BAD_PAYLOAD,upstream,arguments",
        "UNAVAILABLE,outcome_unknown,HTTP 503",
        "CUT_OFF,outcome_unknown,was lost"
    })
    void anErrorBecomesACauseAndARemedy(McpFault fault, String reason, String words) {
        McpClient ben = gateway.connected("ben", "usual", snowflake);
        ben.tools();
        for (boolean asJsonRpc : List.of(false, true)) {
            snowflake.set(Quirk.NO_USAGE_AS_JSON_RPC, asJsonRpc);
            snowflake.clearObservations();
            snowflake.failMcpRequests(1, fault);

            Answer answer = ben.call("search_tickets", Map.of("query", "refund"));

            assertThat(answer.reason()).isEqualTo(reason);
            assertThat(answer.text()).contains(words);
            assertThat(snowflake.count("tools/call")).isEqualTo(1);
        }
    }

    @Test
    void aToolsOwnFailureKeepsItsWordsAndGainsAdvice() {
        McpClient ben = gateway.connected("ben", "usual", snowflake);
        snowflake.failToolCalls(1, "No active warehouse selected in the current session.");

        assertThat(ben.call("search_tickets", Map.of("query", "refund")).text())
                .contains("No active warehouse selected", "DEFAULT_WAREHOUSE");
    }

    @Test
    void theLogHasTheSnowflakeUserRoleAndQueryId() {
        Answer answer = gateway.connected("ben", "usual", snowflake).sql("select 1");

        assertThat(Fixtures.rowsOf(gateway, "run_sql")).last().satisfies(row -> {
            assertThat(row.get("upstream_user").stringValue()).isEqualTo("BEN");
            assertThat(row.get("upstream_role").stringValue()).isEqualTo("ANALYST_AMER");
            assertThat(row.get("query_id"))
                    .isEqualTo(Json.MAPPER.readTree(answer.text()).get("query_id"));
        });
    }

    @Test
    void listsDifferByRole() {
        McpClient ana = gateway.connected("ana", "usual", snowflake);
        McpClient ben = gateway.connected("ben", "usual", snowflake);
        snowflake.clearObservations();

        assertThat(ana.toolNames()).contains("support_agent");
        assertThat(ben.toolNames()).contains("run_sql").doesNotContain("support_agent");
        assertThat(ben.call("support_agent", Map.of()).errorCode()).isEqualTo(-32602);
        assertThat(snowflake.calls()).isEmpty();
    }
}
