package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.clients.Warehouse;
import dev.sluice.distribution.console.Site;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** Three people's journeys through the console, in a real browser. */
class ConsoleIT {
    private static SnowflakeSandbox snowflake;
    private static Site site;

    @TempDir
    Path profiles;

    @BeforeAll
    static void start(@TempDir Path directory) {
        snowflake = SnowflakeSandbox.start(0, SnowflakeSandbox.Options.defaults());
        site = new Site(directory, """
                servers:
                  warehouse: {%s, access: {users: [ana@example.com]}, tools: {run_sql: {}}}
                  guarded: {%<s, access: {users: [ben@example.com], approvers: [gwen@example.com]}, tools: {run_sql: {}}}
                approvals:
                  raw-sql: {servers: [guarded], tools: [run_sql]}
                """.formatted(TestGateway.entryFor(snowflake)));
        snowflake.registerRedirectUri(site.gateway().url("/oauth/callback"));
    }

    @AfterAll
    static void stop() {
        site.close();
        snowflake.close();
    }

    @Test
    void anAdminRegistersAServerAndEnablesATool() {
        try (FakeUpstream upstream = new FakeUpstream("post", "purge");
                Chromium pat = signedIn("pat", "/servers")) {
            follow(pat, "Add server");
            follow(pat, "Any server, by URL");
            pat.find("[name=url]").sendKeys(upstream.url().toString());
            pat.find("[name=name]").sendKeys("chat");
            assertThat(pat.find("[name='auth.value']").isDisplayed()).isFalse();
            pat.find("option[value=header]").click();
            pat.find("[name='auth.value']").sendKeys("Bearer abc123");
            pat.find("form button.primary").click();
            pat.find("#refresh").click();
            pat.find("[role=switch][value=post][aria-checked=false]").click();
            pat.find("[role=switch][value=post][aria-checked=true]");

            assertThat(site.gateway().client("pat@example.com", "chat").toolNames())
                    .containsExactly("post");
            assertThat(upstream.received("tools/list").get(0).headers().getFirst("Authorization"))
                    .isEqualTo("Bearer abc123");
        }
    }

    @Test
    void anAnalystConnectsAndRunsATool() {
        try (Chromium ana = signedIn("ana", "/servers")) {
            follow(ana, "Playground");
            follow(ana, "Connect");
            ana.find("button[value=ANA]").click();
            assertThat(ana.find("main.good h1").getText()).isEqualTo("Connected to warehouse");
            ana.open(site.gateway().url("/servers/warehouse/playground?tool=run_sql"));
            ana.find("[name='arg:sql']").sendKeys(Warehouse.WHO_AM_I);
            ana.find("#run").click();

            assertThat(ana.find(".result-set").findElements(By.tagName("td")))
                    .map(WebElement::getText)
                    .isEqualTo(Warehouse.ANAS_ROWS.get(0));
        }
    }

    @Test
    void anApproverDecidesAndTheCallThenRuns() {
        site.gateway().connected("ben", "guarded", snowflake);
        try (Chromium ben = signedIn("ben", "/servers/guarded/playground?tool=run_sql")) {
            ben.find("[name='arg:sql']").sendKeys(Warehouse.WHO_AM_I);
            ben.find("#run").click();
            assertThat(ben.find("#reply .badge").getText()).isEqualTo("Held for approval");

            try (Chromium gwen = signedIn("gwen", "/approvals")) {
                gwen.find("main a[href='%s']".formatted(ben.find("#reply a").getDomAttribute("href")))
                        .click();
                WebElement approve = gwen.find("button[value=approve]");
                assertThat(gwen.find("main").getText()).contains(Warehouse.WHO_AM_I, "ben@example.com");
                approve.click();
                gwen.find(".notice.good");
            }
            ben.find("#run").click();

            assertThat(ben.find(".result-set td").getText()).isEqualTo("BEN");
        }
    }

    private Chromium signedIn(String person, String path) {
        Chromium browser = new Chromium(profiles.resolve(person));
        browser.open(site.gateway().url(path));
        browser.find("button[value^=%s i]".formatted(person)).click();
        return browser;
    }

    private static void follow(Chromium browser, String link) {
        browser.driver().findElement(By.linkText(link)).click();
    }
}
