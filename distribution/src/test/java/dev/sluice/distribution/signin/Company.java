package dev.sluice.distribution.signin;

import dev.sluice.core.identity.User;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.identity.IdentityProviderSandbox;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A gateway with an identity provider, a Snowflake server, and two servers that need no connecting. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Company {
    final SnowflakeSandbox snowflake = SnowflakeSandbox.start();
    final IdentityProviderSandbox provider = IdentityProviderSandbox.start();
    TestGateway gateway;

    abstract String more();

    @BeforeAll
    void start(@TempDir Path directory) {
        gateway = TestGateway.start(directory, """
                identity_providers:
                  okta: {issuer: '%s', client_id: '%s', client_secret: '%s', audience: 'api://sluice'}
                teams:
                  analysts: {idp_groups: [data-analysts], members: [gwen@example.com]}
                servers:
                  warehouse: {%s, access: {users: [team:analysts]}, tools: {run_sql: {}}}
                  chat: {url: '%s', access: {users: [team:analysts]}}
                  wiki: {url: '%<s', access: {users: [team:analysts]}}
                %s
                """.formatted(
                        provider.issuer(),
                        provider.clientId(),
                        provider.clientSecret(),
                        TestGateway.entryFor(snowflake),
                        snowflake.mcpUrl(),
                        more()));
        provider.registerRedirectUri(gateway.url("/signin/callback"));
        snowflake.registerRedirectUri(gateway.url("/oauth/callback"));
    }

    @AfterAll
    void stop() {
        gateway.close();
        provider.close();
        snowflake.close();
    }

    Browser signedIn(String person) {
        Browser browser = App.browser();
        App.assertPage(App.pick(browser, browser.open(gateway.url("/signin")), person), 200, "signed in as " + person);
        return browser;
    }

    User user(String person) {
        return gateway.installation().store().users().named(person + "@example.com");
    }
}
