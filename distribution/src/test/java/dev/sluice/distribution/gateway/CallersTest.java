package dev.sluice.distribution.gateway;

import static dev.sluice.distribution.gateway.Fixtures.ANA;
import static dev.sluice.distribution.gateway.Fixtures.BEN;
import static dev.sluice.distribution.gateway.Fixtures.entry;
import static dev.sluice.distribution.gateway.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.identity.IdentityProviderSandbox;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Who gets in, and that nothing they present goes further. */
class CallersTest {
    private static final String AUDIENCE = "api://sluice";

    private static FakeUpstream upstream;
    private static IdentityProviderSandbox provider;
    private static TestGateway gateway;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = Fixtures.upstream("echo");
        provider = IdentityProviderSandbox.start();
        gateway = TestGateway.start(
                directory, """
                accounts: [nightly]
                identity_providers:
                  company: {issuer: '%s', audience: '%s'}
                teams:
                  analysts: {idp_groups: [data-analysts]}
                servers:
                  plain: {%s}
                  keyed: {%3$s, auth: {type: header, name: X-Api-Key, value: the-servers-own}}
                  teams: {url: '%s', new_tools: enabled, access: {users: [team:analysts, account:nightly]}}
                """.formatted(provider.issuer(), AUDIENCE, entry(upstream), upstream.url()));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        provider.close();
        upstream.close();
    }

    @ParameterizedTest
    @CsvSource({"plain,", "keyed,the-servers-own"})
    void inboundTokensAndClientHeadersStayBehind(String server, String apiKey) {
        McpClient client = gateway.client(ANA, server).initialized("2025-06-18");
        for (String header : List.of("Cookie", "X-Api-Key", "X-Snowflake-Role", "X-Forwarded-For", "User-Agent")) {
            client = client.with(header, "from-the-client");
        }

        assertThat(client.call("echo", Map.of()).succeeded()).isTrue();

        assertThat(upstream.calls().get(upstream.calls().size() - 1).headers().getFirst("X-Api-Key"))
                .isEqualTo(apiKey);
        for (String method : List.of("initialize", "notifications/initialized", "tools/list", "tools/call")) {
            assertThat(upstream.received(method)).isNotEmpty().allSatisfy(request -> {
                assertThat(request.headers().entrySet() + request.body())
                        .doesNotContain("from-the-client", "sluice_pat_");
                assertThat(request.headers()).doesNotContainKeys("Authorization", "Mcp-Session-Id");
            });
        }
    }

    @Test
    void aRevocationByAnotherProcessHoldsAtTheNextRequest() {
        List<Function<McpClient, Answer>> requests = List.of(
                client -> client.call("echo", Map.of()),
                client -> client.call("absent", Map.of()),
                client -> client.request("tools/list", Map.of()));
        for (Function<McpClient, Answer> next : requests) {
            McpClient client = gateway.client(ANA, "plain");
            assertThat(client.call("echo", Map.of()).succeeded()).isTrue();

            assertThat(gateway.cli("token", "revoke", client.token()).exitCode())
                    .isZero();

            assertThat(refused(client, next, 401).body()).contains("revoked");
        }
    }

    @Test
    void aStrangerIsChallengedBeforeLearningWhichServersExist() {
        for (String server : List.of("plain", "absent")) {
            assertThat(Http.get(gateway.url("/mcp/" + server)).headers().firstValue("WWW-Authenticate"))
                    .hasValueSatisfying(challenge -> assertThat(challenge)
                            .startsWith("Bearer realm=\"sluice\", resource_metadata=")
                            .doesNotContain("error"));
            assertThat(refused(new McpClient(gateway.url("/mcp/" + server), "nonsense"), 401)
                            .header("WWW-Authenticate"))
                    .contains("invalid_token");
        }
        refused(gateway.client(ANA, "absent"), 404);
    }

    @Test
    void aTokenForTheApiCallsNoTool() {
        assertThat(refused(new McpClient(gateway.url("/mcp/plain"), gateway.token(ANA, Scope.API)), 403)
                        .body())
                .contains("scope mcp");
    }

    @Test
    void anExpiredTokenIsRefused() {
        String token = gateway.cli("token", "create", "--user", ANA, "--expires", "1ms")
                .out()
                .strip();

        assertThat(refused(new McpClient(gateway.url("/mcp/plain"), token), 401).body())
                .contains("expired");
    }

    @Test
    void theProvidersGroupsMakeTeams() {
        assertThat(bearing(provider.accessToken("ben", AUDIENCE))
                        .call("echo", Map.of())
                        .succeeded())
                .isTrue();

        JsonNode row = gateway.calls().get(gateway.calls().size() - 1);
        assertThat(row.get("caller").stringValue()).isEqualTo(BEN);
        assertThat(row.get("teams")).hasToString("[\"analysts\"]");
        refused(bearing(provider.accessToken("gwen", AUDIENCE)), 403);
        assertThat(gateway.client(BEN, "teams").call("echo", Map.of()).succeeded())
                .isTrue();
        provider.setGroups("ben", List.of("sales"));
        refused(bearing(provider.accessToken("ben", AUDIENCE)), 403);
        refused(gateway.client(BEN, "teams"), 403);
    }

    @Test
    void aJwtForAnotherAudienceOrIssuerOrPastItsTimeIsRefused() {
        Map<String, Object> good =
                Map.of("sub", "zoe", "email", "zoe@example.com", "aud", AUDIENCE, "groups", List.of("data-analysts"));
        assertThat(bearing(provider.mint(good)).call("echo", Map.of()).succeeded())
                .isTrue();

        Map.of("aud", "api://other", "iss", provider.issuer() + "/other", "exp", 1_000_000)
                .forEach((claim, wrong) -> {
                    Map<String, Object> claims = new HashMap<>(good);
                    claims.put(claim, wrong);
                    refused(bearing(provider.mint(claims)), 401);
                });
    }

    @Test
    void aRotatedSigningKeyIsPickedUp() {
        assertThat(bearing(provider.accessToken("ana", AUDIENCE)).toolNames()).containsExactly("echo");
        provider.rotateKey();
        McpClient ana = bearing(provider.accessToken("ana", AUDIENCE));

        eventually(() -> assertThat(ana.toolNames()).containsExactly("echo"));
    }

    @Test
    void aVirtualAccountCallsWhereItIsListed() {
        assertThat(gateway.client("account:nightly", "teams")
                        .call("echo", Map.of())
                        .succeeded())
                .isTrue();
        refused(gateway.client("account:nightly", "plain"), 403);
    }

    private static McpClient bearing(String jwt) {
        return new McpClient(gateway.url("/mcp/teams"), jwt);
    }

    private static Answer refused(McpClient client, int status) {
        return refused(client, same -> same.call("echo", Map.of()), status);
    }

    private static Answer refused(McpClient client, Function<McpClient, Answer> request, int status) {
        int before = upstream.calls().size();
        Answer answer = request.apply(client);
        assertThat(answer.status()).as(answer.body()).isEqualTo(status);
        assertThat(upstream.calls()).hasSize(before);
        return answer;
    }
}
