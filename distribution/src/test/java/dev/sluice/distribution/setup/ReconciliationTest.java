package dev.sluice.distribution.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.sandbox.identity.IdentityProviderSandbox;
import dev.sluice.sandbox.warehouse.Query;
import dev.sluice.server.wiring.Gateway;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ReconciliationTest {
    @Test
    void settlesCallsRarelyOnOneReplicaAndOnlyWhenThereAreSome(@TempDir Path directory) throws IOException {
        try (EmptyAccount account = new EmptyAccount(directory);
                IdentityProviderSandbox provider = IdentityProviderSandbox.start()) {
            account.edit(
                    "accounts:",
                    "identity_providers: {idp: {issuer: '%s', client_id: '%s', client_secret: '%s'}}\naccounts:"
                            .formatted(provider.issuer(), provider.clientId(), provider.clientSecret()));
            provider.registerRedirectUri(account.url("/signin/callback"));
            account.apply();
            Gateway gateway = account.serve();
            Instant now = Instant.now();
            gateway.snowflake().reconcile(now.minus(Duration.ofHours(6)));
            assertThat(reports(account)).as("with no calls").isZero();

            assertThat(account.connect("ana")
                            .sql("SELECT count(*) FROM PROD.SALES.ORDERS")
                            .succeeded())
                    .isTrue();
            long scanned = 1_000L
                    * account.snowflake.queries().stream()
                            .filter(query -> query.via() == Query.Via.MCP)
                            .findFirst()
                            .orElseThrow()
                            .text()
                            .length();
            gateway.installation().store().revisions().catchUp().join();
            assertThat(account.api("GET", "/calls").at("/items/0/actual_bytes").isNull())
                    .isTrue();

            try (Gateway replica = account.replica()) {
                gateway.snowflake().reconcile(now.plus(Duration.ofHours(10)));
                replica.snowflake().reconcile(now.plus(Duration.ofHours(11)));
                replica.snowflake().reconcile(now.plus(Duration.ofHours(20)));
            }

            assertThat(reports(account)).isOne();
            JsonNode exported = Json.MAPPER.readTree(
                    account.run(Map.of(), "calls", "export").out());
            for (JsonNode settled : List.of(
                    exported,
                    account.api("GET", "/calls").at("/items/0"),
                    account.api("GET", "/budget-actuals").at("/items/0"))) {
                assertThat(settled.get("actual_bytes").asLong()).isEqualTo(scanned);
                assertThat(settled.get("actual_credits").decimalValue()).isEqualByComparingTo("0.0025");
            }
            assertThat(account.api("GET", "/servers/warehouse/tool-types")
                            .get("coder")
                            .asString())
                    .isEqualTo("CODING_AGENT");
            assertTheConsoleShowsActualsAndTopsUp(account);
        }
    }

    private static void assertTheConsoleShowsActualsAndTopsUp(EmptyAccount account) {
        Browser ana = new Browser();
        Browser.Page balances =
                ana.submit(ana.open(account.url("/policies/balances")).url(), Map.of("user", "ana"));
        String call = account.api("GET", "/calls").at("/items/0/id").asString();

        assertThat(balances.body()).contains("ana@example.com", ">0.003<");
        assertThat(ana.open(account.url("/calls/" + call)).body()).contains("Actual scan", "Actual credits", "0.003");
        assertThat(ana.submit(
                                balances.url(),
                                balances.fields("budget", "daily", "for", "ana@example.com", "amount", "lots"))
                        .status())
                .isEqualTo(422);
        assertThat(ana.submit(
                                balances.url(),
                                balances.fields("budget", "daily", "for", "ana@example.com", "amount", "2TB"))
                        .body())
                .contains("Topped up: 7");
    }

    private static long reports(EmptyAccount account) {
        return account.snowflake.queries().stream()
                .filter(query -> query.text().contains("ACCOUNT_USAGE"))
                .count();
    }
}
