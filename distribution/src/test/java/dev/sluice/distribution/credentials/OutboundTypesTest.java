package dev.sluice.distribution.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.core.http.Bearer;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.identity.IdentityProviderSandbox;
import dev.sluice.sandbox.identity.IdentityProviderSandbox.Endpoint;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.interfaces.RSAPublicKey;
import java.text.ParseException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each type of credential, proven by what the upstream received. */
class OutboundTypesTest {
    private static final String BARE_TOKEN = "ver:1-hint:1-abc+/def=";

    private static SnowflakeSandbox snowflake;
    private static IdentityProviderSandbox provider;
    private static IdentityProviderSandbox stranger;
    private static FakeUpstream upstream;
    private static FakeUpstream account;
    private static TestGateway gateway;

    @BeforeAll
    static void start(@TempDir Path directory) throws Exception {
        snowflake = SnowflakeSandbox.start();
        provider = IdentityProviderSandbox.start();
        stranger = IdentityProviderSandbox.start();
        upstream = new FakeUpstream("echo", "picky");
        account = new FakeUpstream();
        provider.registerClient("sluice", "s+cret");
        provider.registerClient("nightly", "other");
        KeyPair keys = Keys.generate("RSA", 2048);
        snowflake.registerPublicKey("gwen", (RSAPublicKey) keys.getPublic());
        gateway = TestGateway.start(
                directory,
                """
                accounts: [nightly, signer, bare]
                identity_providers:
                  okta: {issuer: '${env:ISSUER}', audience: api://sluice}
                  partner: {issuer: '${env:STRANGER}', audience: api://sluice}
                teams:
                  all: {members: [ana@example.com, ben@example.com, gwen@example.com, 'account:nightly', 'account:signer', 'account:bare']}
                server_groups:
                  open: {access: {users: ['team:all']}}
                servers:
                  warehouse: {%s, group: open, new_tools: enabled, auth_overrides: {
                    'account:nightly': {type: pat, token: '${env:PAT}', user: ben},
                    Ana@example.com: {type: pat, token: '${env:PAT}'},
                    'account:signer': {type: key_pair, account: acme-sandbox, user: gwen, private_key: '${env:KEY}'}}}
                  shared:
                    url: ${env:UPSTREAM}
                    group: open
                    new_tools: enabled
                    auth: {type: client_credentials, token_url: '${env:TOKEN}', client_id: sluice, client_secret: s+cret, scopes: [a, b]}
                    auth_overrides:
                      account:nightly: {type: client_credentials, client_id: nightly, client_secret: other}
                      account:signer: {type: header, value: Bearer signers-own}
                      account:bare: {type: client_credentials, client_id: nightly, client_secret: mistaken}
                  exchanged:
                    url: ${env:UPSTREAM}
                    group: open
                    new_tools: enabled
                    auth: {type: token_exchange, identity_provider: okta, token_url: '${env:TOKEN}', client_id: sluice, client_secret: s+cret, audience: chat}
                  delegated:
                    kind: snowflake
                    url: ${env:UPSTREAM}
                    group: open
                    tools: {echo: {read_only: true}}
                    auth: {type: token_exchange, identity_provider: okta, role: analyst, token_url: '${env:ACCOUNT}'}
                """.formatted(TestGateway.entryFor(snowflake)),
                Map.of(
                        "ISSUER", provider.issuer().toString(),
                        "STRANGER", stranger.issuer().toString(),
                        "TOKEN", provider.url(Endpoint.TOKEN).toString(),
                        "UPSTREAM", upstream.url().toString(),
                        "ACCOUNT", account.url().toString(),
                        "PAT", snowflake.issueProgrammaticAccessToken("ben"),
                        "KEY", Keys.pem(keys)));
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable part : List.<AutoCloseable>of(gateway, snowflake, provider, stranger, upstream, account)) {
            part.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"account:nightly, BEN", "account:signer, GWEN"})
    void anAccountRunsAsTheUserOfItsPatOrKeyAndIsLoggedSo(String caller, String login) {
        assertThat(gateway.client(caller, "warehouse")
                        .sql("select current_user()")
                        .rows())
                .containsExactly(List.of(login));
        assertThat(gateway.calls())
                .last()
                .satisfies(call -> assertThat(call.toString()).contains("\"" + login + "\""));
    }

    @Test
    void anOverrideWinsOverConsent() {
        assertThat(gateway.connected("ana", "warehouse", snowflake)
                        .sql("select current_user()")
                        .rows())
                .containsExactly(List.of("BEN"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"warehouse", "exchanged"})
    void anAccountWithNoOverrideIsToldWhyAndWhatToDo(String server) {
        Answer refused = gateway.client("account:bare", server).sql("select 1");
        assertThat(refused.reason()).isEqualTo("not_connected");
        assertThat(refused.text()).contains("virtual account", "ask a manager");
    }

    @Test
    void callersShareOneClientTokenWhichIsRenewedOnceWhenRefused() throws ParseException {
        List<McpClient> clients =
                List.of(gateway.client("ana@example.com", "shared"), gateway.client("ben@example.com", "shared"));
        String first = sentBy(clients.get(0));
        assertThat(sentBy(clients.get(1))).isEqualTo(first);
        assertThat(claims(first).getClaims()).containsEntry("sub", "sluice").containsEntry("scope", "a b");

        int asked = provider.count(Endpoint.TOKEN);
        upstream.on("picky", request -> {
            if (token(request).equals(first)) {
                request.reply(401, "text/plain", "expired");
            } else {
                request.text("fine");
            }
        });
        List<CompletableFuture<Answer>> answers = IntStream.range(0, 20)
                .mapToObj(i -> clients.get(i % 2).callAsync("picky", Map.of()))
                .toList();
        assertThat(answers)
                .allSatisfy(answer -> assertThat(answer.join().text()).isEqualTo("fine"));
        assertThat(provider.count(Endpoint.TOKEN)).isEqualTo(asked + 1);
    }

    @Test
    void anOverrideReplacesASharedCredentialAndNeverFallsBackOnIt() throws ParseException {
        assertThat(claims(sentBy(gateway.client("account:nightly", "shared"))).getSubject())
                .isEqualTo("nightly");
        assertThat(sentBy(gateway.client("account:signer", "shared"))).isEqualTo("signers-own");

        int calls = upstream.calls().size();
        assertThat(gateway.client("account:bare", "shared")
                        .call("echo", Map.of())
                        .text())
                .contains("invalid_client")
                .doesNotContain("mistaken");
        assertThat(upstream.calls()).hasSize(calls);
    }

    @Test
    void eachSubjectTokenIsExchangedOnceAndNeverGoesUpstream() throws ParseException {
        McpClient ana = signedIn(provider, "ana", "exchanged");
        int asked = provider.count(Endpoint.TOKEN);
        String exchanged = sentBy(ana);

        assertThat(sentBy(ana)).isEqualTo(exchanged).isNotEqualTo(ana.token());
        assertThat(claims(exchanged).getAudience()).containsExactly("chat");
        assertThat(claims(exchanged).getClaim("email")).isEqualTo("ana@example.com");
        assertThat(claims(sentBy(signedIn(provider, "ben", "exchanged"))).getClaim("email"))
                .isEqualTo("ben@example.com");
        assertThat(sentBy(signedIn(provider, "ana", "exchanged"))).isNotEqualTo(exchanged);
        assertThat(provider.count(Endpoint.TOKEN)).isEqualTo(asked + 3);
    }

    @Test
    void onlyATokenOfTheNamedProviderIsExchanged() {
        sentBy(signedIn(provider, "ana", "exchanged"));
        int asked = provider.count(Endpoint.TOKEN);
        for (McpClient other :
                List.of(gateway.client("ana@example.com", "exchanged"), signedIn(stranger, "gwen", "exchanged"))) {
            Answer refused = other.call("echo", Map.of());
            assertThat(refused.reason()).isEqualTo("not_connected");
            assertThat(refused.text()).contains("a token from the identity provider 'okta'");
        }
        assertThat(provider.count(Endpoint.TOKEN)).isEqualTo(asked);
    }

    @Test
    void snowflakesOwnExchangeNamesNoClientAndAnswersWithTheBareToken() {
        McpClient ana = signedIn(provider, "ana", "delegated");
        account.on("", request -> request.reply(200, "text/html", "<html>Sign-in-to-the-proxy</html>"));
        assertThat(ana.call("echo", Map.of()).reason()).isEqualTo("upstream");

        account.on("", request -> request.reply(200, "application/json", BARE_TOKEN));
        assertThat(sentBy(ana)).isEqualTo(BARE_TOKEN);

        FakeUpstream.Received exchange = account.received("").get(1);
        assertThat(exchange.headers().containsKey("Authorization")).isFalse();
        assertThat(URLDecoder.decode(exchange.body(), UTF_8).split("&"))
                .containsExactlyInAnyOrder(
                        "grant_type=urn:ietf:params:oauth:grant-type:token-exchange",
                        "subject_token=" + ana.token(),
                        "subject_token_type=urn:ietf:params:oauth:token-type:access_token",
                        "scope=session:role:ANALYST",
                        "act={\"sub\":\"sluice\",\"type\":\"agent\"}",
                        "authorization_details=[{\"type\":\"snowflake-rss.v1\",\"rss\":\"SNOWFLAKE$DATA_READ_WITH_AI\"}]");
    }

    private static McpClient signedIn(IdentityProviderSandbox at, String person, String server) {
        return new McpClient(gateway.url("/mcp/" + server), at.accessToken(person, "api://sluice"));
    }

    private static String sentBy(McpClient client) {
        Answer answer = client.call("echo", Map.of());
        assertThat(answer.succeeded()).as(answer.body()).isTrue();
        return token(upstream.calls().get(upstream.calls().size() - 1));
    }

    private static String token(FakeUpstream.Received request) {
        return Bearer.token(request.headers().getFirst("Authorization"));
    }

    private static JWTClaimsSet claims(String token) throws ParseException {
        return SignedJWT.parse(token).getJWTClaimsSet();
    }
}
