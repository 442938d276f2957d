package dev.sluice.distribution.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.identity.Scope;
import dev.sluice.core.mcp.Product;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes this release's database for {@link UpgradeTest}. It runs only when named; see docs/storage.md. */
class ReleaseWriter {
    private static final long NEVER = Instant.parse("2200-01-01T00:00:00Z").toEpochMilli();

    @Test
    void write(@TempDir Path directory) throws IOException {
        try (FakeUpstream authority = new FakeUpstream();
                FakeUpstream upstream = new FakeUpstream("echo", "drop");
                Replica replica = new Replica(directory, Releases.YAML).start(Releases.reaching(authority))) {
            String token = replica.token(Replica.ANA, Scope.MCP);
            String gwen = replica.token(Replica.GWEN, Scope.API);
            authority.on("", request -> request.reply(200, "application/json", """
                    {"access_token":"anas-access","refresh_token":"anas-refresh","token_type":"Bearer","expires_in":2000000000}"""));
            consent(replica, token);
            replica.close();

            replica.start(Releases.reaching(upstream));
            McpClient ana = replica.client("warehouse", token);
            assertThat(ana.call("echo", Map.of("text", "before the upgrade")).succeeded())
                    .isTrue();
            replica.approve(ana.call("drop", Releases.APPROVED), gwen);
            replica.api(gwen, "PUT", "/servers/stored", """
                    {"url":"http://upstream.test/mcp","allow_http":true,"auth":{"type":"header","value":"Bearer stored-secret"},
                     "access":{"users":["ana@example.com"]},"tools":{"echo":{}}}""");
            replica.close();

            Path release =
                    Files.createDirectories(Releases.DIRECTORY.resolve(Product.VERSION.replace("-SNAPSHOT", "")));
            Files.deleteIfExists(release.resolve("sluice.db"));
            Jdbi.create("jdbc:sqlite:" + directory.resolve("data/sluice.db")).useHandle(store -> {
                store.execute("UPDATE tokens SET expires_at = ?", NEVER);
                store.execute("UPDATE approvals SET expires_at = ?", NEVER);
                store.execute("VACUUM INTO ?", release.resolve("sluice.db").toString());
            });
            Files.writeString(release.resolve("token"), token + "\n");
        }
    }

    private static void consent(Replica replica, String token) {
        Browser browser = new Browser().stoppingAt(url -> url.getHost().equals("upstream.test"));
        URI authorize = browser.open(replica.url("/connect/warehouse"), "Authorization", "Bearer " + token)
                .url();
        Browser.Page done = browser.open(replica.url(
                "/oauth/callback?code=granted&" + authorize.getRawQuery().replaceFirst(".*\\b(state=[^&]+).*", "$1")));
        assertThat(done.status()).as(done.body()).isEqualTo(200);
    }
}
