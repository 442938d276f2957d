package dev.sluice.distribution.signin;

import static dev.sluice.distribution.signin.App.assertError;
import static dev.sluice.distribution.signin.App.assertPage;
import static dev.sluice.distribution.signin.App.pick;
import static dev.sluice.distribution.signin.App.register;
import static dev.sluice.distribution.signin.App.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.auth.user.Users;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.server.config.ConfigFile;
import dev.sluice.server.config.Configuration;
import dev.sluice.server.wiring.Installation;
import dev.sluice.server.wiring.People;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LeaversTest extends Company {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Override
    String more() {
        return "sign_in: {recheck_every: 1s}";
    }

    @Test
    void tokensFollowTheProvidersGroupsAndEndWhenItDisownsTheUser() {
        App app = register(gateway, "chat");
        McpClient personal = gateway.client("ana@example.com", "chat");
        assertThat(status(personal)).isEqualTo(403);
        Browser browser = signedIn("ana");
        JsonNode tokens = app.tokens(browser);
        assertThat(status(personal)).isEqualTo(200);

        provider.setGroups("ana", List.of("sales"));
        await().atMost(PATIENCE).until(() -> status(personal) == 403);
        assertThat(status(app.client(tokens))).isEqualTo(403);
        assertError(app.refresh(tokens), 400, "invalid_grant");

        McpClient jwt = new McpClient(personal.url(), provider.accessToken("ana", "api://sluice"));
        provider.setEnabled("ana", false);
        await().atMost(PATIENCE).until(() -> status(personal) == 401);
        assertThat(List.of(status(app.client(tokens)), status(jwt))).containsOnly(401);
        assertThat(browser.open(gateway.url("/connect/warehouse")).status()).isEqualTo(401);

        provider.setEnabled("ana", true);
        provider.setGroups("ana", List.of("data-analysts"));
        signedIn("ana");
        assertThat(List.of(status(personal), status(app.client(tokens)))).containsExactly(200, 401);
    }

    @Test
    void deactivatingFromAnotherProcessEndsEverythingAndReactivatingRevivesNothing() {
        App app = register(gateway, "warehouse");
        Browser browser = signedIn("ben");
        McpClient personal = gateway.connected("ben", "warehouse", snowflake);
        JsonNode tokens = app.tokens(browser);
        McpClient jwt = new McpClient(personal.url(), provider.accessToken("ben", "api://sluice"));
        List<McpClient> clients = List.of(personal, app.client(tokens), jwt);
        assertThat(clients).allMatch(client -> client.sql("select 1").succeeded());
        snowflake.clearObservations();

        try (Installation other = new Installation(Configuration.read(new ConfigFile(gateway.file(), Map.of())))) {
            Users users = People.of(other).users();
            assertThat(users.deactivate(user("ben"), () -> {})).isTrue();
            assertThat(clients).allMatch(client -> client.sql("select 1").status() == 401);
            assertThat(snowflake.calls()).isEmpty();
            assertError(app.refresh(tokens), 400, "invalid_grant");
            assertPage(pick(browser, browser.open(gateway.url("/signin")), "ben"), 403, "deactivated");
            assertThat(users.reactivate(user("ben"), () -> {})).isTrue();
        }
        assertThat(clients).map(App::status).containsExactly(401, 401, 200);
        assertThat(jwt.toolNames()).containsExactly("connect");
    }

    @Test
    void aPersonalTokenCarriesTheGroupsOfTheLatestJwt() {
        McpClient personal = gateway.client("kim@example.com", "chat");
        assertThat(status(personal)).isEqualTo(403);
        long now = Instant.now().getEpochSecond();
        assertThat(List.of(status(kim(now - 20, "data-analysts")), status(personal)))
                .containsOnly(200);
        assertThat(List.of(status(kim(now - 10, "sales")), status(personal))).containsOnly(403);
        assertThat(List.of(status(kim(now - 15, "data-analysts")), status(personal)))
                .containsExactly(200, 403);
    }

    private McpClient kim(long issuedAt, String group) {
        return new McpClient(
                gateway.url("/mcp/chat"),
                provider.mint(Map.of(
                        "sub",
                        "kim",
                        "email",
                        "kim@example.com",
                        "aud",
                        "api://sluice",
                        "iat",
                        issuedAt,
                        "groups",
                        List.of(group))));
    }
}
