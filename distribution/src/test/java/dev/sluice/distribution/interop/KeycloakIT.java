package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.distribution.clients.Warehouse;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Sign-in in a real browser, against a real identity provider. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KeycloakIT {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Keycloak keycloak = new Keycloak();
    private final SnowflakeSandbox snowflake = SnowflakeSandbox.start();
    private Workstation host;
    private TestGateway gateway;

    @BeforeAll
    void start(@TempDir Path directory) throws IOException {
        host = new Workstation(directory);
        gateway = TestGateway.start(
                directory, """
                identity_providers:
                  keycloak: {issuer: '%s', client_id: sluice, client_secret: '%s'}
                sign_in: {snowflake: true, recheck_every: 1s}
                teams:
                  analysts: {idp_groups: [data-analysts]}
                servers:
                  warehouse: {%s, access: {users: [team:analysts]}, tools: {run_sql: {}}}
                """.formatted(keycloak.issuer(), keycloak.password, TestGateway.entryFor(snowflake)));
        snowflake.registerRedirectUri(gateway.url("/oauth/callback"));
        keycloak.start(host, gateway.url("/signin/callback"));
    }

    @AfterAll
    void stop() throws IOException {
        host.close();
        gateway.close();
        snowflake.close();
    }

    @Test
    void aGroupGivesAccessUntilTheUserLeavesItAndDisablingThemEndsTheirSession(@TempDir Path profile) {
        McpClient ana = gateway.client("ana@example.com", "warehouse");
        assertThat(status(ana)).isEqualTo(403);

        try (Chromium browser = new Chromium(profile)) {
            signIn(browser, "ana");
            assertThat(browser.find("main.good").getText()).contains("signed in as ana@example.com");
            browser.open(gateway.url("/connect/warehouse"));
            browser.find("button[value=ANA]").click();
            assertThat(browser.find("main.good h1").getText()).isEqualTo("Connected to warehouse");
            assertThat(ana.sql(Warehouse.WHO_AM_I).rows()).isEqualTo(Warehouse.ANAS_ROWS);

            keycloak.change("DELETE", "/users/ana/groups/data-analysts", "");
            await().atMost(PATIENCE).until(() -> status(ana) == 403);
            keycloak.change("PUT", "/users/ana", "{\"enabled\":false}");
            await().atMost(PATIENCE).until(() -> status(ana) == 401);
            browser.open(gateway.url("/signin"));
            assertThat(browser.find("h1").getText()).isEqualTo("Sign in");
        }
    }

    @Test
    void anUnverifiedAddressIsRefused(@TempDir Path profile) {
        try (Chromium browser = new Chromium(profile)) {
            signIn(browser, "ben");

            assertThat(browser.find("main.bad").getText()).contains("verified");
        }
    }

    private void signIn(Chromium browser, String user) {
        browser.open(gateway.url("/signin"));
        browser.find("a[href*='provider=keycloak']").click();
        keycloak.signIn(browser, user);
    }

    private static int status(McpClient client) {
        return client.request("ping", Map.of()).status();
    }
}
