package dev.sluice.distribution.console;

import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.identity.IdentityProviderSandbox;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A gateway that people sign in to. Pat is its admin. */
public final class Site implements AutoCloseable {
    private final IdentityProviderSandbox provider = IdentityProviderSandbox.start();
    private final Map<String, Browser> browsers = new HashMap<>();
    private final TestGateway gateway;

    public Site(Path directory, String yaml) {
        gateway = TestGateway.start(
                directory, """
                admins: [pat@example.com]
                identity_providers:
                  idp: {issuer: '%s', client_id: '%s', client_secret: '%s'}
                %s""".formatted(provider.issuer(), provider.clientId(), provider.clientSecret(), yaml));
        provider.registerRedirectUri(gateway.url("/signin/callback"));
    }

    public TestGateway gateway() {
        return gateway;
    }

    Browser.Page open(String person, String path) {
        return browser(person).open(gateway.url(path));
    }

    /** Posts the hidden fields of a page, with these added. */
    Browser.Page post(String person, String page, String action, String... fields) {
        return post(person, action, open(person, page).fields(fields));
    }

    Browser.Page post(String person, String action, Map<String, String> fields) {
        return browser(person).submit(gateway.url(action), fields);
    }

    private Browser browser(String person) {
        return browsers.computeIfAbsent(person, any -> {
            Browser browser = new Browser();
            browser.submit(browser.open(gateway.url("/servers")).url(), Map.of("user", person));
            return browser;
        });
    }

    @Override
    public void close() {
        gateway.close();
        provider.close();
    }
}
