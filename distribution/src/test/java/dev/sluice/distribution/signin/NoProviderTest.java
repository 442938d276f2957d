package dev.sluice.distribution.signin;

import static dev.sluice.distribution.signin.App.assertPage;
import static dev.sluice.distribution.signin.App.browser;
import static dev.sluice.distribution.signin.App.decide;
import static dev.sluice.distribution.signin.App.granted;
import static dev.sluice.distribution.signin.App.link;
import static dev.sluice.distribution.signin.App.pick;
import static dev.sluice.distribution.signin.App.register;
import static dev.sluice.distribution.signin.App.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.auth.token.AccessTokens;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.pause.Pause;
import dev.sluice.core.pause.PauseStore;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.server.wiring.People;
import dev.sluice.store.pause.SqlPauseStore;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A team without an identity provider signs in with Snowflake, or pastes a token. */
class NoProviderTest {
    private final SnowflakeSandbox snowflake = SnowflakeSandbox.start();
    private TestGateway gateway;
    private App app;

    @TempDir
    private Path directory;

    @AfterEach
    void stop() {
        gateway.close();
        snowflake.close();
    }

    @Test
    void oneConsentSignsInAndConnectsButNeverMakesAnAdmin() {
        start("{email_domain: example.com}");
        Browser browser = browser();
        Browser.Page consent = withSnowflake(browser, "ana");
        JsonNode tokens = granted(
                app.exchange(app.answer(decide(browser, consent, "allow")).get("code")));
        assertThat(app.client(tokens).sql("select current_user()").rows()).containsExactly(List.of("ANA"));
        assertPage(withSnowflake(browser(), "pat"), 403, "does not know this login");
    }

    @Test
    void anInvitationLinksALoginAndAConnectionByTokenDoesNot() {
        start("{}");
        gateway.connected("ana", "warehouse", snowflake);
        assertPage(withSnowflake(browser(), "ana"), 403, "does not know this login");

        URI invitation = People.of(gateway.installation())
                .signInLinks()
                .oneUse(gateway.installation().store().users().named("pat@example.com"), Duration.ofHours(1));
        Browser browser = browser();
        assertPage(pick(browser, browser.open(link(browser.open(invitation))), "pat"), 200, "also signs you in");
        assertPage(browser().open(invitation), 401, "spent");
        assertPage(withSnowflake(browser(), "pat"), 200, "pat@example.com", "Allow");
    }

    @Test
    void aPastedTokenGivesConsentButNoSessionAndWhatItGaveEndsWithIt() {
        start("{snowflake: false}");
        McpClient personal = gateway.connected("ana", "warehouse", snowflake);
        Browser browser = browser();
        Browser.Page form = browser.open(app.authorizeUrl());
        assertThat(form.body()).doesNotContain("Sign in with");
        assertPage(
                browser.submit(form.url(), form.fields("token", gateway.token("ana@example.com", Scope.API))),
                403,
                "for the API");
        assertPage(browser.submit(form.url(), form.fields("token", personal.token())), 200, "Allow");
        assertPage(browser.open(gateway.url("/signin")), 401, "Sign in with a link");
        McpClient client = app.client(granted(app.exchange(
                app.answer(decide(browser, browser.open(app.authorizeUrl("resource", null)), "allow"))
                        .get("code"))));
        assertThat(status(client)).isEqualTo(200);

        AccessTokens tokens = gateway.installation().tokens();
        tokens.list(null).forEach(token -> tokens.revoke(token.id()));
        assertThat(status(client)).isEqualTo(401);
    }

    @Test
    void aPauseRefusesNewConsentOfBothKinds() {
        start("{email_domain: example.com}");
        Browser browser = browser();
        Browser.Page consent = withSnowflake(browser, "ana");
        Browser.Page upstream = browser.open(gateway.url("/connect/warehouse"));
        new SqlPauseStore(gateway.installation().store().database())
                .add(new PauseStore.Entry(
                        new Pause("warehouse", null, null), "pat@example.com", Instant.now(), "incident"));
        assertPage(decide(browser, consent, "allow"), 403, "paused");
        assertPage(pick(browser, upstream, "ana"), 403, "paused");
        assertPage(browser.open(gateway.url("/connect/warehouse")), 403, "paused");
    }

    private Browser.Page withSnowflake(Browser browser, String login) {
        return pick(browser, browser.open(link(browser.open(app.authorizeUrl()))), login);
    }

    private void start(String signIn) {
        gateway = TestGateway.start(directory, """
                admins: [pat@example.com]
                sign_in: %s
                servers:
                  warehouse: {%s, access: {users: [ana@example.com, pat@example.com]}, tools: {run_sql: {}}}
                """.formatted(signIn, TestGateway.entryFor(snowflake)));
        snowflake.registerRedirectUri(gateway.url("/oauth/callback"));
        app = register(gateway, "warehouse");
    }
}
