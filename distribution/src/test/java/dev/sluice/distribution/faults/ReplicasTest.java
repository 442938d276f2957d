package dev.sluice.distribution.faults;

import static dev.sluice.distribution.faults.Replica.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two gateways on one PostgreSQL server. */
class ReplicasTest {
    private static SnowflakeSandbox snowflake;
    private static FakeUpstream upstream;
    private static String database;
    private static List<Replica> replicas;
    private static String token;

    @BeforeAll
    static void start(@TempDir Path directory) throws Exception {
        snowflake = SnowflakeSandbox.start();
        snowflake.setSingleUseRefreshTokens(true);
        upstream = new FakeUpstream("echo", "drop");
        database = PostgresServer.newDatabase();
        String yaml = PostgresServer.settings(database, PostgresServer.newKey()) + "shutdown: {delay: 3s}\n"
                + Replica.servers(snowflake, upstream);
        replicas = List.of(
                new Replica(directory.resolve("a"), yaml).start(), new Replica(directory.resolve("b"), yaml).start());
        token = replicas.get(0).token(Replica.ANA, Scope.MCP);
        replicas.get(0).consent(token, snowflake);
    }

    @AfterAll
    static void stop() {
        replicas.forEach(Replica::close);
        upstream.close();
        snowflake.close();
    }

    @Test
    void aHundredCallsAtTokenExpiryMakeOneRefresh() {
        replicas.forEach(replica -> assertThat(
                        replica.client("warehouse", token).sql("select -1").succeeded())
                .isTrue());
        snowflake.expireAccessTokens();
        snowflake.clearObservations();

        assertThat(race(100, "warehouse", "run_sql", i -> Map.of("sql", "select " + i)))
                .allMatch(Answer::succeeded);

        assertThat(snowflake.refreshes()).isEqualTo(1);
        assertThat(snowflake.calls()).hasSize(100);
    }

    @Test
    void aOneUseGrantRacedOnBothRunsOnce() {
        Map<String, String> arguments = Map.of("table", "orders");
        replicas.get(1).approve(chat(0).call("drop", arguments), replicas.get(1).token(Replica.GWEN, Scope.API));

        assertThat(race(20, "chat", "drop", i -> arguments))
                .filteredOn(Answer::succeeded)
                .hasSize(1);

        assertThat(upstream.calls())
                .filteredOn(call -> call.tool().equals("drop"))
                .hasSize(1);
    }

    @Test
    void aRevocationOnOneHoldsAtOnceOnTheOther() {
        String api = replicas.get(0).token(Replica.ANA, Scope.API);
        JsonNode issued = replicas.get(0).api(api, "POST", "/tokens", "{\"name\":\"brief\"}");
        McpClient onTheOther =
                replicas.get(1).client("chat", issued.get("token").stringValue());
        assertThat(onTheOther.call("echo", Map.of()).succeeded()).isTrue();

        replicas.get(0).api(api, "DELETE", "/tokens/" + issued.get("id").stringValue(), "");

        assertThat(onTheOther.call("echo", Map.of()).status()).isEqualTo(401);
    }

    /** The balancer knows only what /readyz tells it, and has no second try. */
    @Test
    void aRollingRestartFailsNoCall() throws Exception {
        McpClient session = chat(0).initialized("2025-06-18");
        try (Traffic traffic = new Traffic(4, Duration.ofMillis(5), n -> {
            Replica chosen = replicas.get(replicas.get(n % 2).isReady() ? n % 2 : (n + 1) % 2);
            return new McpClient(chosen.url("/mcp/chat"), token, false, session.headers()).call("echo", Map.of("n", n));
        })) {
            for (Replica replica : replicas) {
                traffic.awaitSuccesses(20);
                replica.shutDown();
                replica.start();
                eventually(() -> assertThat(replica.isReady()).isTrue());
            }
            traffic.awaitSuccesses(20);
            assertThat(traffic.failed).isEmpty();
            System.out.printf("FIGURE rolling restart: %d calls, none failed%n", traffic.succeeded.size());
        }
    }

    @Test
    void whileTheDatabaseIsStoppedCallsAreRefusedAndThenBothRecover() throws Exception {
        PostgresServer.stop();
        try {
            refusesWithoutSending("stopped");
            eventually(() -> assertThat(replicas).noneMatch(Replica::isReady));
        } finally {
            PostgresServer.start();
        }
        recovers();
    }

    /** The trigger raises the error that PostgreSQL gives for a full disk. */
    @Test
    void whileTheDatabasesDiskIsFullCallsAreRefusedAndThenBothRecover() throws Exception {
        PostgresServer.execute(database, """
                CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
                CREATE TRIGGER no_space BEFORE INSERT ON calls EXECUTE FUNCTION no_space()""");
        try {
            refusesWithoutSending("full");
        } finally {
            PostgresServer.execute(database, "DROP FUNCTION no_space CASCADE");
        }
        recovers();
    }

    private static void refusesWithoutSending(String mark) {
        assertThat(race(2, "chat", "echo", i -> Map.of(mark, i)))
                .allSatisfy(answer -> assertThat(answer.body()).containsAnyOf("did not run", "nothing ran"));
        assertThat(upstream.calls()).noneMatch(call -> call.arguments().has(mark));
    }

    private static void recovers() {
        eventually(() -> assertThat(race(2, "chat", "echo", i -> Map.of())).allMatch(Answer::succeeded));
        eventually(() -> assertThat(replicas).allMatch(Replica::isReady));
        eventually(() ->
                replicas.forEach(replica -> replica.api(replica.token(Replica.ANA, Scope.API), "GET", "/me", "")));
    }

    private static McpClient chat(int replica) {
        return replicas.get(replica).client("chat", token);
    }

    private static List<Answer> race(int calls, String server, String tool, IntFunction<Map<String, ?>> arguments) {
        List<CompletableFuture<Answer>> answers = IntStream.range(0, calls)
                .mapToObj(i -> replicas.get(i % 2).client(server, token).callAsync(tool, arguments.apply(i)))
                .toList();
        return answers.stream().map(CompletableFuture::join).toList();
    }
}
