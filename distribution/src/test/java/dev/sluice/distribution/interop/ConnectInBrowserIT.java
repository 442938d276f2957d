package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.clients.Warehouse;
import dev.sluice.distribution.harness.McpClient;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ConnectInBrowserIT extends Interop {
    @Test
    void aUserFollowsTheLinkPastesATokenConsentsAndGetsRows() {
        McpClient ben = warehouse.gateway().client("ben@example.com", "warehouse");
        String link = Pattern.compile("http\\S+/connect/\\S*\\w")
                .matcher(ben.call("connect", Map.of()).text())
                .results()
                .findFirst()
                .orElseThrow()
                .group();

        try (Chromium browser = new Chromium(workstation.home())) {
            browser.open(URI.create(link));
            browser.find("#token").sendKeys(ben.token());
            browser.find("button[type=submit]").click();
            browser.find("button[value=BEN]").click();

            assertThat(browser.find("main.good h1").getText()).isEqualTo("Connected to warehouse");
            assertThat(browser.find("main dl").getText()).contains("ben@example.com", "BEN");
        }
        assertThat(ben.sql(Warehouse.WHO_AM_I).rows()).containsExactly(List.of("BEN", "2000"));
    }
}
