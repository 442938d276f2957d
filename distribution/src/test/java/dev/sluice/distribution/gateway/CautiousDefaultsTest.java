package dev.sluice.distribution.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.TestGateway;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a file leaves something open, nothing is trusted and nothing gets out. */
class CautiousDefaultsTest {
    private static final String TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

    private static FakeUpstream upstream;
    private static TestGateway gateway;

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = new FakeUpstream("echo");
        gateway = TestGateway.start(directory, """
                admins: [ana@example.com]
                servers:
                  chat: {url: '%1$s?key=marked-key', new_tools: enabled, access: {users: [ana@example.com]}}
                  one: {url: 'http://127.0.0.1:%2$d%3$s', auth: &oauth {type: oauth, client_id: a, client_secret: b}}
                  two: {url: 'http://localhost:%2$d%3$s', auth: *oauth}
                guardrails:
                  pii: {servers: [chat], check: arguments, detect: [card], then: block}
                """.formatted(
                        upstream.url(), upstream.url().getPort(), "/api/v2/databases/D/schemas/S/mcp-servers/M"));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @Test
    void noneOfSeveralSnowflakeAccountsSignsPeopleInUnlessOneIsNamed() {
        assertThat(gateway.installation().configuration().auth().signIn().snowflakeServers())
                .isEmpty();
        TestGateway.Output check = gateway.cli("check");
        assertThat(check.exitCode()).isZero();
        assertThat(check.err()).contains("sign_in.snowflake_server");
    }

    @Test
    void whatAGuardrailOnArgumentsDoesNotReadStaysHere() {
        Answer answer = gateway.client("ana@example.com", "chat")
                .post("""
                {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":{},"extra":"CARD",\
                "_meta":{"note":"CARD","baggage":"a=CARD","progressToken":"CARD","traceparent":"%s"}}}""".formatted(TRACE).replace("CARD", "4111111111111111"));

        assertThat(answer.succeeded()).isTrue();
        assertThat(upstream.calls())
                .singleElement()
                .satisfies(call ->
                        assertThat(call.body()).contains(TRACE, "progressToken").doesNotContain("4111111111111111"));
    }

    @Test
    void aKeyInTheFilesUrlIsNotShown() {
        ApiClient admin = ApiClient.of(gateway, "ana@example.com");

        assertThat(List.of(
                        admin.get("/servers/chat").body(),
                        admin.get("/activity").body()))
                .allSatisfy(text -> assertThat(text).contains("?key=[secret]").doesNotContain("marked-key"));
        assertThat(gateway.installation().configuration().toString()).doesNotContain("marked-key");
    }
}
