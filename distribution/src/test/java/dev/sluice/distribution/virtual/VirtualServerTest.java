package dev.sluice.distribution.virtual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.Ports;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VirtualServerTest {
    private static SnowflakeSandbox snowflake;
    private static FakeUpstream chat;
    private static TestGateway gateway;
    private static McpClient ana;

    @BeforeAll
    static void start(@TempDir Path directory) {
        snowflake = SnowflakeSandbox.start();
        chat = new FakeUpstream("post", "erase", "read", "purge", "search");
        gateway =
                TestGateway.start(directory, """
                admins: [pat@example.com]
                servers:
                  warehouse: {%s, tools: {run_sql: {}, revenue: {}}}
                  chat:
                    url: %s
                    access: {managers: [max@example.com], approvers: [gwen@example.com]}
                    tools: {post: {}, erase: {}, read: {}, search: {alias: find}, purge: {enabled: false}}
                  down: {url: 'http://127.0.0.1:%d/mcp', tools: {ping: {}}}
                virtual_servers:
                  reporting:
                    access: {users: [ana@example.com, ben@example.com]}
                    tools: [warehouse/run_sql, chat/post as say, chat/erase as tidy, chat/find, chat/purge, down/ping]
                approvals:
                  careful: {servers: [chat], tools: [erase]}
                """.formatted(TestGateway.entryFor(snowflake), chat.url(), Ports.free()));
        ana = gateway.client("ana@example.com", "reporting");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        chat.close();
        snowflake.close();
    }

    @Test
    void aSourceThatIsDownOrUnconnectedDoesNotHideTheOthers() {
        McpClient ben = gateway.client("ben@example.com", "reporting");
        assertThat(ben.toolNames()).containsExactly("say", "tidy", "find", "connect");
        assertThat(ben.call("connect", Map.of()).text()).contains("/connect/warehouse");
        assertThat(ben.sql("select 1").reason()).isEqualTo("not_connected");

        gateway.connected("ben", "warehouse", snowflake);

        assertThat(ben.toolNames()).containsExactly("run_sql", "say", "tidy", "find");
        assertThat(ben.sql("select current_user()").rows()).containsExactly(List.of("BEN"));
        assertThat(ben.call("ping", Map.of()).reason()).isEqualTo("upstream");
    }

    @Test
    void itOpensItsOwnToolsOnly() {
        assertThat(List.of("read", "post", "purge", "revenue"))
                .allMatch(tool -> ana.call(tool, Map.of()).errorCode() == -32602);
        assertThat(gateway.client("ana@example.com", "chat")
                        .call("post", Map.of("direct", true))
                        .status())
                .isEqualTo(403);
        assertThat(gateway.client("gwen@example.com", "reporting")
                        .call("say", Map.of("direct", true))
                        .status())
                .isEqualTo(403);

        assertThat(chat.calls())
                .noneMatch(call -> call.arguments().has("direct")
                        || Set.of("read", "purge").contains(call.tool()));
    }

    @Test
    void aCallIsSentAndLoggedUnderItsSourcesName() {
        assertThat(ana.modern().call("say", Map.of("text", "hello")).succeeded())
                .isTrue();

        assertThat(chat.calls())
                .anyMatch(call -> call.tool().equals("post") && call.arguments().has("text"));
        assertThat(gateway.calls())
                .filteredOn(call -> call.get("arguments").has("text"))
                .singleElement()
                .satisfies(call -> assertThat(Stream.of("server", "tool", "virtual_server")
                                .map(field -> call.get(field).stringValue()))
                        .containsExactly("chat", "post", "reporting"));
    }

    @Test
    void theSourcesPoliciesApproversAndPausesApply() {
        String id = ana.call("tidy", Map.of()).result().at("/_meta/approval_id").stringValue();
        ApiClient.of(gateway, "gwen@example.com")
                .post("/approvals/" + id + "/approve", "")
                .expect(200);
        assertThat(ana.call("tidy", Map.of()).succeeded()).isTrue();

        gateway.cli("pause", "--tool", "chat/search");
        assertThat(ana.call("find", Map.of()).text()).contains("paused");
        assertThat(chat.calls()).noneMatch(call -> call.tool().equals("search"));
    }

    @Test
    void makingOneNeedsManagerOnEachSource() {
        ApiClient max = ApiClient.of(gateway, "max@example.com");

        max.send("PUT", "/virtual_servers/both", "{'tools':['chat/read','warehouse/revenue']}", null)
                .expect(403);
        max.send("PUT", "/virtual_servers/reporting", "{'tools':['chat/read']}", null)
                .expect(403);
        max.create("/virtual_servers/mine", "{'tools':['chat/read']}");
        max.patch("/virtual_servers/mine", "{'tools':['chat/read','warehouse/revenue']}")
                .expect(403);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            clash | ['chat/post','chat/read as post']                                        | 'post' is taken by chat/post
            long  | ['chat/post as a_name_that_goes_on_and_on_for_longer_than_any_client_takes'] | too long for some clients
            own   | ['warehouse/revenue','chat/post as connect']                             | 'connect' is taken
            typo  | ['chat/psot']                                                            | did you mean 'post'
            chat  | ['chat/post']                                                            | is the name of a server already
            """)
    void aMistakeFailsWhenItIsConfigured(String name, String tools, String complaint) {
        ApiClient.Reply reply = ApiClient.of(gateway, "pat@example.com")
                .send("PUT", "/virtual_servers/" + name, "{'tools':" + tools + "}", null);

        assertThat(reply.expect(422).text("/detail")).contains(complaint);
    }
}
