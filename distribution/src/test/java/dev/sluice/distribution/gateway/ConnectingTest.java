package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.BEN;
import static dev.sluice.distribution.gateway.Fixtures.consent;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static dev.sluice.distribution.gateway.Fixtures.eventually;
import static dev.sluice.distribution.gateway.Fixtures.open;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.sandbox.snowflake.TokenFault;
import java.net.URI;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** From a user's first call to their consent, and the life of the grant after it. */
@Timeout(120)
class ConnectingTest {
    private static final List<String> SERVERS =
            List.of("fresh", "linked", "legacy", "modern", "refreshed", "shared", "ended");

    private static SnowflakeSandbox snowflake;
    private static TestGateway gateway;

    @BeforeAll
    static void start(@TempDir Path directory) {
        snowflake = SnowflakeSandbox.start();
        snowflake.setSingleUseRefreshTokens(true);
        String usual = entry(snowflake);
        gateway = TestGateway.start(directory, """
                servers:
                  matched: {%s}
                  apac: {%s}
                %s""".formatted(
                        usual.replace("type: oauth", "type: oauth, user_match: local_part"),
                        usual.replace("type: oauth", "type: oauth, role: analyst_apac"),
                        SERVERS.stream()
                                .map(name -> "  %s: {%s}\n".formatted(name, usual))
                                .collect(Collectors.joining())));
        snowflake.registerRedirectUri(gateway.url("/oauth/callback"));
    }

    @BeforeEach
    void forget() {
        snowflake.clearObservations();
    }

    @AfterAll
    static void stop() {
        gateway.close();
        snowflake.close();
    }

    @Test
    void untilConsentThereIsAConnectToolAndEveryCallGivesTheLink() {
        gateway.connected("ben", "fresh", snowflake);
        McpClient ana = gateway.client(ANA, "fresh");

        assertThat(ana.toolNames()).containsExactly("connect");
        for (Answer answer : List.of(ana.sql("select 1"), ana.modern().call("connect", Map.of()))) {
            assertThat(answer.reason()).isEqualTo("not_connected");
            assertThat(answer.text()).contains(gateway.url("/connect/fresh").toString());
        }
        assertThat(snowflake.count("tools/call")).isZero();

        consent(gateway, ana, snowflake, "ana");

        assertThat(ana.toolNames()).contains("run_sql").doesNotContain("connect");
        assertThat(ana.call("connect", Map.of()).text()).contains("is connected");
    }

    @Test
    void theLinkServesOnlyABrowserThatIsSignedInAsItsUser() {
        McpClient ana = gateway.client(ANA, "linked");
        URI link = URI.create(ana.sql("select 1").text().replaceFirst(".* (http\\S+) .*", "$1"));

        assertThat(new Browser().open(link).url().getPort()).isEqualTo(gateway.port());
        assertThat(pasting(new Browser(), link, gateway.token(BEN)).status()).isEqualTo(403);
        Browser own = new Browser();
        Browser.Page consent = pasting(own, link, ana.token());
        assertThat(new Browser().submit(consent.url(), Map.of("user", "ana")).status())
                .isEqualTo(400);
        assertThat(ana.toolNames()).containsExactly("connect");

        assertThat(own.submit(consent.url(), Map.of("user", "ana")).status()).isEqualTo(200);
        assertThat(ana.sql("select current_user()").rows()).containsExactly(List.of("ANA"));
    }

    @Test
    void aLegacyListenerHearsThatTheToolsChangedOnConsent() {
        McpClient ana = gateway.client(ANA, "legacy").initialized("2025-06-18");
        try (Stream<String> lines = open(ana.raw("").GET()).body()) {
            consent(gateway, ana, snowflake, "ana");

            assertThat(lines.filter(line -> line.startsWith("data:"))
                            .findFirst()
                            .orElseThrow())
                    .contains("notifications/tools/list_changed");
        }
    }

    @Test
    void aModernSubscriberHearsThatTheToolsChangedOnConsent() {
        McpClient ana = gateway.client(ANA, "modern").modern();
        try (Stream<String> lines = open(ana.build(
                        "s", "subscriptions/listen", Map.of("notifications", Map.of("toolsListChanged", true))))
                .body()) {
            Iterator<String> events =
                    lines.filter(line -> line.startsWith("data:")).iterator();
            assertThat(events.next())
                    .contains("subscriptions/acknowledged", "\"toolsListChanged\":true", "subscriptionId\":\"s\"");

            consent(gateway, ana, snowflake, "ana");

            assertThat(events.next()).contains("notifications/tools/list_changed", "subscriptionId\":\"s\"");
        }
    }

    @Test
    void singleUseRefreshTokensSurviveRestartsAndPassingFailures() {
        McpClient ana = gateway.connected("ana", "refreshed", snowflake);
        assertThat(ana.sql("select 1").succeeded()).isTrue();
        for (TokenFault fault :
                List.of(TokenFault.UNAVAILABLE, TokenFault.INVALID_CLIENT, TokenFault.INVALID_REQUEST)) {
            snowflake.expireAccessTokens();
            // A refused client is tried once more, with its secret in the form.
            snowflake.failTokenRequests(fault == TokenFault.INVALID_CLIENT ? 2 : 1, fault);

            Answer failed = ana.call("search_tickets", Map.of("query", "refund"));

            assertThat(failed.reason()).isEqualTo("upstream");
            assertThat(failed.text()).startsWith("The call did not run.");
            eventually(() -> assertThat(ana.sql("select 1").succeeded()).isTrue());
        }
        gateway.restart();
        snowflake.expireAccessTokens();

        assertThat(ana.sql("select current_user()").rows()).containsExactly(List.of("ANA"));
        assertThat(snowflake.calls()).noneMatch(call -> call.tool().equals("search_tickets"));
    }

    @Test
    void aRevokedGrantEndsTheConnectionUntilTheUserConsentsAgain() {
        McpClient ben = gateway.connected("ben", "ended", snowflake);
        ben.tools();
        snowflake.revokeGrant("ben");

        assertThat(ben.sql("select 1").reason()).isEqualTo("not_connected");
        assertThat(ben.toolNames()).containsExactly("connect");
        assertThat(snowflake.refreshes()).isEqualTo(1);
        assertThat(snowflake.calls()).isEmpty();

        consent(gateway, ben, snowflake, "ben");
        assertThat(ben.sql("select 1").succeeded()).isTrue();
    }

    @Test
    void aSnowflakeUserThatSomebodyElseHasConnectedIsRefused() {
        McpClient ana = gateway.connected("ana", "shared", snowflake);
        McpClient ben = gateway.client(BEN, "shared");

        assertThat(consent(gateway, ben, snowflake, "ana").status()).isEqualTo(409);

        assertThat(ben.sql("select 1").reason()).isEqualTo("not_connected");
        assertThat(snowflake.calls()).isEmpty();
        assertThat(ana.sql("select 1").succeeded()).isTrue();
    }

    @Test
    void userMatchTiesTheLoginToTheCallersEmail() {
        McpClient ben = gateway.client(BEN, "matched");

        assertThat(consent(gateway, ben, snowflake, "gwen").status()).isEqualTo(403);
        assertThat(ben.toolNames()).containsExactly("connect");
        assertThat(consent(gateway, ben, snowflake, "ben").status()).isEqualTo(200);
    }

    @Test
    void theConfiguredRoleIsAskedFor() {
        assertThat(gateway.connected("ana", "apac", snowflake)
                        .sql("select current_role(), count(*) from orders")
                        .rows())
                .containsExactly(List.of("ANALYST_APAC", "1000"));
    }

    private static Browser.Page pasting(Browser browser, URI link, String token) {
        Browser.Page form = browser.open(link);
        return browser.submit(form.url(), form.fields("token", token));
    }
}
