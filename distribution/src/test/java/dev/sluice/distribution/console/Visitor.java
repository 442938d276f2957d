package dev.sluice.distribution.console;

import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.TestGateway;
import java.net.URI;

/** Somebody who has signed in with a link from the command line. */
record Visitor(TestGateway gateway, Browser browser) {
    static Visitor signIn(TestGateway gateway, String person) {
        Browser browser = new Browser();
        String link = gateway.cli("user", "link", person + "@example.com").out().strip();
        browser.open(URI.create(link));
        return new Visitor(gateway, browser);
    }

    Browser.Page open(String path) {
        return browser.open(gateway.url(path));
    }

    Browser.Page post(String path, String... namesAndValues) {
        return browser.submit(gateway.url(path), open("/approvals").fields(namesAndValues));
    }
}
