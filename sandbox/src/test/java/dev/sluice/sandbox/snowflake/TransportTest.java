package dev.sluice.sandbox.snowflake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.sandbox.Web;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.http.Secrets;
import dev.sluice.sandbox.warehouse.Role;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class TransportTest {
    private final SnowflakeSandbox sandbox =
            SnowflakeSandbox.start(0, SnowflakeSandbox.Options.defaults().withKeepAlive(Duration.ofMillis(100)));
    private final McpClient ana = McpClient.of(sandbox, "ana");

    @AfterEach
    void stop() {
        sandbox.close();
    }

    @Test
    void aSlowCallStreamsKeepAlivesAndProgress() {
        var response = ana.send(
                "tools/call",
                "name",
                "run_sql",
                "arguments",
                Map.of("sql", "select system$wait(2)"),
                "_meta",
                Map.of("progressToken", "p"));
        assertThat(response.headers().firstValue("Content-Type")).hasValue("text/event-stream");
        assertThat(response.body())
                .containsSubsequence(": keep-alive", "\"progressToken\":\"p\"", "\"id\":7", "waited")
                .doesNotContain("[DONE]");
    }

    @Test
    void hundredsOfCallsAreInProgressAtOnce() {
        var arrived = new Phaser(300);
        sandbox.addTool("meet", "Waits for all callers", arguments -> "phase " + arrived.arriveAndAwaitAdvance());
        var request = ana.request("tools/call", "name", "meet").build();
        var calls = IntStream.range(0, 300)
                .mapToObj(i -> Web.CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofString()))
                .toList();
        assertThat(calls)
                .allSatisfy(
                        call -> assertThat(call.get(1, TimeUnit.MINUTES).body()).contains("phase 1"));
    }

    @Test
    void framingIsSwitchable() {
        assertThat(ana.send("tools/list").body()).startsWith("{").contains("\n  ");
        sandbox.set(Quirk.JSON_REPLIES, true);
        assertThat(ana.send("tools/call", "name", "revenue").body())
                .startsWith("{")
                .contains("\"isError\":true");
        sandbox.set(Quirk.SSE_FOR_EVERY_METHOD, true);
        sandbox.set(Quirk.DONE_MARKER, true);
        assertThat(ana.send("ping").body()).startsWith("event: message").endsWith("data: [DONE]\n\n");
    }

    @Test
    void whatIsNotSupportedIsRefused() {
        assertThat(Web.send(ana.raw("").GET()).statusCode()).isEqualTo(406);
        assertThat(Web.send(ana.raw("").DELETE()).statusCode()).isEqualTo(405);
        assertThat(Web.send(ana.raw("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}"))
                        .statusCode())
                .isEqualTo(202);
        assertThat(Web.send(ana.raw("{")).body()).contains("390142");
        assertThat(Web.send(ana.raw("")).body()).contains("390142");
        assertThat(ana.ping("Accept", "text/html")).startsWith("400");
        assertThat(ana.send("resources/list").body()).contains("-32601");
        assertThat(Web.send(ana.request("ping").uri(sandbox.mcpUrl().resolve("OTHER")))
                        .body())
                .contains("MCP server AI.MCP.OTHER does not exist");
    }

    @Test
    void aMissingTokenLeadsToTheResourceMetadata() {
        String challenge = Web.get(sandbox.mcpUrl())
                .headers()
                .firstValue("WWW-Authenticate")
                .orElseThrow();
        JsonNode metadata = Web.json(Web.get(URI.create(challenge.split("\"", -1)[1])));
        assertThat(Json.text(metadata, "resource")).isEqualTo(sandbox.mcpUrl().toString());
    }

    @Test
    void aSessionCanBeRequired() {
        sandbox.set(Quirk.SESSION_REQUIRED, true);
        var initialized = ana.send("initialize", "protocolVersion", "2024-11-05");
        String session = initialized.headers().firstValue("Mcp-Session-Id").orElseThrow();
        assertThat(initialized.body()).contains("2024-11-05");
        assertThat(ana.ping()).startsWith("400");
        assertThat(ana.ping("Mcp-Session-Id", session)).isEqualTo("200");
        sandbox.endSessions();
        assertThat(ana.ping("Mcp-Session-Id", session)).startsWith("404");
    }

    @ParameterizedTest
    @CsvSource({
        "EXPIRED_TOKEN,401 390318,EXPIRED_TOKEN_AS_403,403 390318",
                "EXPIRED_TOKEN,401 390318,EXPIRED_TOKEN_AS_INVALID,401 390303",
        "ADDRESS_BLOCKED,401 390422,BLOCKED_ADDRESS_AS_403,403 390422", "NO_USAGE,404 002003,NO_USAGE_AS_JSON_RPC,200"
    })
    void aStagedFaultTakesEitherFormAndPasses(McpFault fault, String usual, Quirk quirk, String other) {
        sandbox.failMcpRequests(2, fault);
        assertThat(ana.ping()).isEqualTo(usual);
        sandbox.set(quirk, true);
        assertThat(ana.ping()).isEqualTo(other);
        assertThat(ana.ping()).isEqualTo("200");
    }

    @Test
    void theEndpointCanThrottleBeDownOrBreakOff() {
        sandbox.set(Quirk.RETRY_AFTER, true);
        sandbox.failMcpRequests(1, McpFault.RATE_LIMITED);
        assertThat(ana.send("ping").headers().firstValue("Retry-After")).hasValue("1");
        sandbox.failMcpRequests(1, McpFault.UNAVAILABLE);
        assertThat(ana.send("ping").body()).startsWith("<html>");
        sandbox.failMcpRequests(1, McpFault.CUT_OFF);
        assertThatThrownBy(() -> ana.send("ping")).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aProgrammaticTokenMayPickAnyRoleThatItsUserHolds() {
        var pat = new McpClient(sandbox, sandbox.issueProgrammaticAccessToken("ben"));
        assertThat(pat.rows("select current_user()")).isEqualTo("[['BEN']]");
        assertThat(pat.ping("X-Snowflake-Authorization-Token-Type", "OAUTH")).isEqualTo("401 390303");
        sandbox.set(Quirk.ROLE_HEADER_HONOURED, true);
        assertThat(pat.ping("X-Snowflake-Role", "GOVERNANCE")).startsWith("400");
        sandbox.grantRole("ben", Role.GOVERNANCE);
        assertThat(Web.send(pat.request("tools/list"), "X-Snowflake-Role", "GOVERNANCE")
                        .body())
                .contains("support_agent");
    }

    @Test
    void aKeyPairJwtMustNameItsUserAndKey() throws Exception {
        RSAKey key = new RSAKeyGenerator(2048).generate();
        sandbox.registerPublicKey("gwen", key.toRSAPublicKey());
        String subject = SnowflakeSandbox.ACCOUNT + ".GWEN";
        String issuer = subject + ".SHA256:"
                + Base64.getEncoder()
                        .encodeToString(Secrets.sha256(key.toRSAPublicKey().getEncoded()));

        assertThat(signed(key, issuer, subject, 0).rows("select current_user()"))
                .isEqualTo("[['GWEN']]");
        assertThat(List.of(
                        signed(key, subject, subject, 0),
                        signed(key, issuer, "GWEN", 0),
                        signed(key, issuer, subject, 3601),
                        signed(new RSAKeyGenerator(2048).generate(), issuer, subject, 0)))
                .extracting(client -> client.ping())
                .containsOnly("401 390144");
    }

    @Test
    void oldRequestsAreForgottenButStillCounted() {
        for (int i = 0; i < 5; i++) {
            ana.send("ping", "padding", "x".repeat(5 << 20));
        }
        assertThat(sandbox.requests()).hasSize(3);
        assertThat(sandbox.count("ping")).isEqualTo(5);
    }

    private McpClient signed(RSAKey key, String issuer, String subject, int ageSeconds) throws Exception {
        long now = Instant.now().getEpochSecond();
        var claims =
                JWTClaimsSet.parse(Map.of("iss", issuer, "sub", subject, "iat", now - ageSeconds, "exp", now + 600));
        var jwt = new SignedJWT(new JWSHeader(JWSAlgorithm.RS256), claims);
        jwt.sign(new RSASSASigner(key));
        return new McpClient(sandbox, jwt.serialize());
    }
}
