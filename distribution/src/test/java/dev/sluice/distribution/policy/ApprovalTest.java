package dev.sluice.distribution.policy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.json.Json;
import dev.sluice.distribution.admin.ApiClient;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** An approval admits what the approver was shown, for that requester alone. */
class ApprovalTest {
    private static final AtomicInteger SERIAL = new AtomicInteger();
    private static FakeUpstream upstream;
    private static TestGateway gateway;
    private static McpClient ana;
    private static ApiClient gwen;

    private final int serial = SERIAL.incrementAndGet();
    private final Map<String, Object> statement = Map.of("q", "drop table t" + serial, "test", serial);

    @BeforeAll
    static void start(@TempDir Path directory) {
        upstream = new FakeUpstream("drop", "window", "blink", "typed", "look");
        upstream.define(
                "{\"name\":\"typed\",\"inputSchema\":{\"type\":\"object\"},\"outputSchema\":{\"type\":\"object\"}}");
        upstream.define(
                "{\"name\":\"look\",\"inputSchema\":{\"type\":\"object\"},\"annotations\":{\"readOnlyHint\":true}}");
        gateway = TestGateway.start(directory, """
                admins: [pat@example.com]
                accounts: [bot]
                max: {pending_approvals: 100}
                servers:
                  db: &db
                    url: %s
                    new_tools: enabled
                    approval_wait: 0s
                    access:
                      users: [ana@example.com, ben@example.com, gwen@example.com, account:bot]
                      approvers: [gwen@example.com, ben@example.com, pat@example.com]
                  patient: {<<: *db, approval_wait: 1m}
                  brief: {<<: *db, approval_expiry: 1ms}
                  admins: {<<: *db, access: {users: [pat@example.com], approvers: [gwen@example.com, account:bot]}}
                  lonely: {<<: *db, access: {users: [pat@example.com]}}
                approvals:
                  risky: {tools: destructive}
                  session: {tools: [window], valid_for: 10m, covers: any_arguments}
                  blink: {tools: [blink], valid_for: 1s, covers: any_arguments}
                rules:
                  prod: {tools: [window], when: "has(args.prod)", then: approve}
                """.formatted(upstream.url()));
        ana = gateway.client("ana@example.com", "db");
        gwen = ApiClient.of(gateway, "gwen@example.com");
    }

    @AfterAll
    static void stop() {
        gateway.close();
        upstream.close();
    }

    @Test
    void anApprovalCoversOneCallWithTheArgumentsReviewed() {
        Answer held = ana.call("drop", statement);
        assertThat(held.result().get("isError").booleanValue()).isFalse();
        assertThat(held.text())
                .contains(
                        "did not run",
                        gateway.url("/approvals/" + pending(held)).toString(),
                        "same arguments");
        assertThat(gwen.get("/approvals/" + pending(held)).json().get("arguments"))
                .isEqualTo(Json.MAPPER.valueToTree(statement));

        approve(held);

        Answer nearMiss = ana.call("drop", Map.of("q", "drop table orders", "test", serial));
        assertThat(pending(nearMiss)).isNotEqualTo(pending(held));
        assertThat(nearMiss.text()).contains("drop table t" + serial);
        assertThat(pending(gateway.client("ben@example.com", "db").call("drop", statement)))
                .isNotEqualTo(pending(held));
        assertThat(sent()).isEmpty();

        assertThat(ana.call("drop", statement).succeeded()).isTrue();
        assertThat(pending(ana.call("drop", statement))).isNotEqualTo(pending(held));
        assertThat(sent()).containsExactly(Json.MAPPER.valueToTree(statement));
        assertThat(gwen.get("/approvals/" + pending(held)).json().get("status").stringValue())
                .isEqualTo("used");
        assertThat(gateway.calls())
                .anyMatch(call -> call.get("approver").asString("").equals("gwen@example.com"));
    }

    @Test
    void argumentsCompareAsJsonValues() {
        String call =
                "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"drop\",\"arguments\":%s}}";

        String first = pending(ana.post(call.formatted("{\"a\":1.50,\"b\":\"é\"}")));

        assertThat(pending(ana.post(call.formatted("{ \"b\":\"\\u00e9\", \"a\":15e-1 }"))))
                .isEqualTo(first);
        assertThat(pending(ana.post(call.formatted("{\"a\":\"1.50\",\"b\":\"é\"}"))))
                .isNotEqualTo(first);
    }

    @Test
    void ofTwentyRacingRepeatsOneRuns() {
        approve(ana.call("drop", statement));

        List<CompletableFuture<Answer>> repeats = Stream.generate(() -> ana.callAsync("drop", statement))
                .limit(20)
                .toList();

        List<Answer> answers = repeats.stream().map(CompletableFuture::join).toList();
        assertThat(answers).filteredOn(Answer::succeeded).hasSize(1);
        assertThat(answers.stream()
                        .filter(answer -> !answer.succeeded())
                        .map(ApprovalTest::pending)
                        .distinct())
                .hasSize(1);
        assertThat(sent()).hasSize(1);
    }

    @Test
    void aRepeatWaitsForTheDecisionEvenFromAnotherProcess() {
        McpClient patient = gateway.client("ana@example.com", "patient");
        String id = pending(patient.call("drop", statement));
        CompletableFuture<Answer> repeat = patient.callAsync("drop", statement);
        assertThat(gateway.cli("approvals", "list").out()).contains(id, "args.q: drop table t" + serial);

        assertThat(gateway.cli("approvals", "approve", id).exitCode()).isZero();

        assertThat(repeat.join().succeeded()).isTrue();
        assertThat(sent()).hasSize(1);
    }

    @Test
    void aDenialGivesTheReasonUntilTheRequesterWithdrawsIt() {
        String id = pending(ana.call("drop", statement));
        assertThat(gwen.post("/approvals/%s/deny".formatted(id), "{\"reason\":\"Archive it first.\"}")
                        .status())
                .isEqualTo(200);

        Answer denied = ana.call("drop", statement);
        assertThat(denied.result().at("/_meta/approval_status").stringValue()).isEqualTo("denied");
        assertThat(denied.result().get("isError").booleanValue()).isTrue();
        assertThat(denied.text()).contains("Archive it first.");
        assertThat(gwen.post("/approvals/%s/approve".formatted(id), "").status())
                .isEqualTo(409);

        assertThat(ApiClient.of(gateway, "ana@example.com")
                        .post("/approvals/%s/withdraw".formatted(id), "")
                        .status())
                .isEqualTo(200);
        assertThat(pending(ana.call("drop", statement))).isNotEqualTo(id);
        assertThat(sent()).isEmpty();
    }

    @Test
    void nobodyApprovesTheirOwnCallAndNoMcpTokenApprovesAny() {
        McpClient own = gateway.client("gwen@example.com", "db");
        String approve = "/approvals/%s/approve".formatted(pending(own.call("drop", statement)));

        assertThat(gwen.post(approve, "").status()).isEqualTo(403);
        assertThat(new ApiClient(gateway, gateway.token("ben@example.com"))
                        .post(approve, "")
                        .status())
                .isEqualTo(403);
        assertThat(ApiClient.of(gateway, "ana@example.com").post(approve, "").status())
                .isEqualTo(404);
        assertThat(own.call("drop", statement).succeeded()).isFalse();
    }

    @Test
    void whoeverIssuedAnAccountsTokenCannotApproveItsCalls() {
        ApiClient pat = ApiClient.of(gateway, "pat@example.com");
        JsonNode issued = pat.post("/tokens", "{\"owner\":\"account:bot\",\"name\":\"nightly\"}")
                .json();
        Answer held = new McpClient(gateway.url("/mcp/db"), issued.get("token").stringValue()).call("drop", statement);

        assertThat(pat.post("/approvals/%s/approve".formatted(pending(held)), "")
                        .status())
                .isEqualTo(403);
        approve(held);
    }

    @Test
    void nobodyApprovesTheirOwnCallWithATokenThatTheyIssuedOrOneMadeFromIt() {
        ApiClient pat = ApiClient.of(gateway, "pat@example.com");
        String id = pending(gateway.client("pat@example.com", "admins").call("drop", statement));
        ApiClient borrowed = new ApiClient(gateway, issue(pat, "account:bot", "api"));
        ApiClient derived = new ApiClient(gateway, issue(borrowed, "account:bot", "api"));

        borrowed.post("/approvals/%s/approve".formatted(id), "").expect(403);
        derived.post("/approvals/%s/approve".formatted(id), "").expect(403);
        gwen.post("/approvals/%s/approve".formatted(id), "").expect(200);
    }

    @Test
    void issuingAnAccountsTokenBarsOnlyTheCallsMadeWithIt() {
        ApiClient pat = ApiClient.of(gateway, "pat@example.com");
        McpClient borrowed = new McpClient(gateway.url("/mcp/db"), issue(pat, "account:bot", "mcp"));
        String withBorrowed = pending(borrowed.call("drop", statement));
        String withOwn = pending(gateway.client("account:bot", "db").call("drop", Map.of("other", serial)));

        pat.post("/approvals/%s/approve".formatted(withBorrowed), "").expect(403);
        pat.post("/approvals/%s/approve".formatted(withOwn), "").expect(200);
    }

    private static String issue(ApiClient issuer, String owner, String scope) {
        return issuer.post("/tokens", "{'owner':'%s','scope':'%s'}".formatted(owner, scope))
                .expect(201)
                .json()
                .get("token")
                .stringValue();
    }

    @Test
    void withNobodyElseToApproveItIsRefusedAtOnce() {
        Answer refused = gateway.client("pat@example.com", "lonely").call("drop", statement);

        assertThat(refused.reason()).isEqualTo("policy");
        assertThat(refused.text()).contains("nobody else could approve");
    }

    @Test
    void aWindowOpensTheToolButNotWhatARuleHolds() {
        Answer held = ana.call("window", statement);
        approve(held);

        assertThat(ana.call("window", Map.of("other", serial)).succeeded()).isTrue();
        assertThat(ana.call("window", Map.of("another", serial)).succeeded()).isTrue();
        approve(ana.call("window", Map.of("prod", 1)));
        assertThat(ana.call("window", Map.of("prod", 2)).succeeded()).isFalse();
        assertThat(ana.call("window", Map.of("prod", 1)).succeeded()).isTrue();

        assertThat(gwen.post("/approvals/%s/revoke".formatted(pending(held)), "")
                        .status())
                .isEqualTo(200);
        assertThat(ana.call("window", statement).succeeded()).isFalse();
    }

    @Test
    void aWindowThatIsInUseStillCloses() {
        Answer held = ana.call("blink", statement);
        approve(held);

        Answer late = await().until(() -> ana.call("blink", statement), answer -> !answer.succeeded());

        assertThat(pending(late)).isNotEqualTo(pending(held));
    }

    @Test
    void aCallThatProvablyDidNotRunKeepsItsGrant() {
        upstream.define("{\"name\":\"flaky\",\"inputSchema\":{\"type\":\"object\"}}");
        assertThat(ana.toolNames()).contains("flaky");
        approve(ana.call("flaky", statement));

        upstream.on("flaky", request -> request.reply(429, "text/plain", "Slow down"));
        assertThat(ana.call("flaky", statement).reason()).isEqualTo("upstream");
        gateway.calls();
        upstream.on("flaky", request -> request.reply(502, "text/plain", "Bad gateway"));
        assertThat(ana.call("flaky", statement).reason()).isEqualTo("outcome_unknown");

        assertThat(pending(ana.call("flaky", statement))).isNotEmpty();
    }

    @Test
    void aPauseVoidsUnusedGrants() {
        approve(ana.call("drop", statement));

        gateway.cli("pause", "--tool", "db/drop");
        gateway.cli("resume", "--server", "db", "--tool", "drop");

        assertThat(pending(ana.call("drop", statement))).isNotEmpty();
        assertThat(sent()).isEmpty();
    }

    @Test
    void aRequestExpires() {
        String id = pending(gateway.client("ana@example.com", "brief").call("drop", statement));

        await().until(() ->
                gwen.get("/approvals/" + id).json().get("status").stringValue().equals("expired"));
        assertThat(gwen.post("/approvals/%s/approve".formatted(id), "").status())
                .isEqualTo(409);
    }

    @Test
    void aToolWithAnOutputSchemaIsHeldAsAnErrorAndAReadOnlyOneIsNotHeld() {
        assertThat(ana.call("typed", statement).result().get("isError").booleanValue())
                .isTrue();
        assertThat(ana.call("look", statement).succeeded()).isTrue();
    }

    @Test
    void heldArgumentsAreEncryptedAndSecretsAreNotSummarised() throws IOException {
        String id = pending(ana.call("drop", Map.of("password", "correct-horse-battery")));

        JsonNode request = gwen.get("/approvals/" + id).json();
        assertThat(request.at("/arguments/password").stringValue()).isEqualTo("correct-horse-battery");
        assertThat(request.get("summary").stringValue()).doesNotContain("correct-horse");
        gateway.calls();
        for (String file : List.of("sluice.db", "sluice.db-wal")) {
            assertThat(new String(
                            Files.readAllBytes(
                                    gateway.file().resolveSibling("data").resolve(file)),
                            ISO_8859_1))
                    .doesNotContain("correct-horse");
        }
    }

    private static String pending(Answer answer) {
        assertThat(answer.result().at("/_meta/approval_status").asString(""))
                .as(answer.body())
                .isEqualTo("pending");
        return answer.result().at("/_meta/approval_id").stringValue();
    }

    private static void approve(Answer held) {
        ApiClient.Reply reply = gwen.post("/approvals/%s/approve".formatted(pending(held)), "");
        assertThat(reply.status()).as(reply.json().toString()).isEqualTo(200);
    }

    private List<JsonNode> sent() {
        return upstream.calls().stream()
                .map(FakeUpstream.Received::arguments)
                .filter(arguments -> arguments.path("test").asInt(0) == serial)
                .toList();
    }
}
