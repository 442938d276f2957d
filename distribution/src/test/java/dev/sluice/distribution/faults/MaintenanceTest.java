package dev.sluice.distribution.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.crypto.Digests;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.TestGateway;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** After a backup, a move or a new key, nobody consents again and an approval still holds. */
class MaintenanceTest {
    private static final Map<String, String> APPROVED = Map.of("table", "orders ✓");
    private static SnowflakeSandbox snowflake;
    private final FakeUpstream upstream = new FakeUpstream("echo", "drop");
    private Path directory;
    private Path key;
    private String servers;
    private Replica replica;
    private String token;

    @BeforeAll
    static void startSnowflake() {
        snowflake = SnowflakeSandbox.start();
    }

    @AfterAll
    static void stopSnowflake() {
        snowflake.close();
    }

    @BeforeEach
    void start(@TempDir Path temporary) throws IOException {
        directory = temporary;
        key = directory.resolve("data/key");
        servers = Replica.servers(snowflake, upstream);
        replica = new Replica(directory, servers).start();
        token = replica.token(Replica.ANA, Scope.MCP);
        replica.consent(token, snowflake);
        replica.approve(replica.client("chat", token).call("drop", APPROVED), replica.token(Replica.GWEN, Scope.API));
    }

    @AfterEach
    void stop() {
        replica.close();
        upstream.close();
    }

    @Test
    void aBackupTakenUnderLoadRestores() throws Exception {
        Path backup = directory.resolve("restored/sluice.db");
        Set<Integer> before;
        try (Traffic traffic = new Traffic(
                2, Duration.ofMillis(2), n -> replica.client("chat", token).call("echo", Map.of("n", n)))) {
            traffic.awaitSuccesses(20);
            before = Set.copyOf(traffic.succeeded);
            replica.succeed("store", "backup", backup.toString());
            assertThat(traffic.failed).isEmpty();
        }
        assertThat(replica.cli("store", "backup", backup.toString()).err()).contains("exists");
        assertThat(backup.getParent().toFile().list()).containsExactly("sluice.db");

        Files.copy(key, backup.resolveSibling("key"));
        restartWith("data_dir: restored\n");

        assertThat(replica.calls().stream().map(call -> call.at("/arguments/n").asInt(0)))
                .containsAll(before);
        nothingWasLost();
    }

    @Test
    void everyValueSurvivesAMoveToPostgresAndABackupFromThere() throws Exception {
        String url = PostgresServer.newDatabase();
        assertThat(replica.cli("store", "copy", "--to", url).err()).contains("Stop it first");
        replica.close();
        Path original = directory.resolve("data/sluice.db");
        try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite:" + original);
                Statement statement = sqlite.createStatement()) {
            statement.execute(
                    "INSERT INTO rollups VALUES ('hour', 'v', 9007199254740993, 1, 0, x'00ff'), ('hour', 'v', 1, 1, 0, x'')");
        }

        assertThat(replica.succeed("store", "copy", "--to", url)).contains("the counts match");

        assertThat(replica.cli("store", "copy", "--to", url).err()).contains("is not empty");
        String settings = PostgresServer.settings(url, Files.readString(key).strip());
        replica.write(settings + servers);
        replica.succeed("store", "backup", directory.resolve("back.db").toString());
        assertThat(contentOf(directory.resolve("back.db"))).isEqualTo(contentOf(original));
        restartWith(settings);
        nothingWasLost();
    }

    @Test
    void anEmptyPostgresDatabaseIsNotBackedUp() throws Exception {
        Path file = Files.writeString(
                directory.resolve("empty.yaml"),
                "servers: {}\ndatabase: '%s'\nencryption_key: '%s'\n"
                        .formatted(PostgresServer.newDatabase(), PostgresServer.newKey()));
        Path backup = directory.resolve("empty.db");

        assertThat(TestGateway.cli(Map.of(), "store", "backup", backup.toString(), "--config", file.toString())
                        .err())
                .contains("There is no store at");
        assertThat(backup).doesNotExist();
    }

    @Test
    void theGeneratedKeyIsReplacedWhileServingAndARotationCutShortLosesNothing() throws IOException {
        String old = Files.readString(key);
        Path next = key.resolveSibling("key.next");
        Files.writeString(next, PostgresServer.newKey());
        replica.succeed("token", "list");

        replica.succeed("key", "rotate");

        assertThat(next).doesNotExist();
        assertThat(replica.client("warehouse", token).sql("select 1").succeeded())
                .isTrue();
        Files.move(key, next);
        Files.writeString(key, old);
        replica.succeed("token", "list");
        replica.succeed("key", "rotate");
        restartWith("");
        nothingWasLost();
        replica.write("encryption_key: " + old + servers);
        assertThat(replica.cli("token", "list").err()).contains("another encryption key");
    }

    @Test
    void aConfiguredKeyIsRolledOverByNamingThePreviousOne() throws IOException {
        String next = "encryption_key: '%s'\n".formatted(PostgresServer.newKey());
        replica.write(next + servers);
        assertThat(replica.cli("key", "rotate").err()).contains("previous_encryption_key");
        restartWith(next + "previous_encryption_key: " + Files.readString(key));

        replica.succeed("key", "rotate");

        restartWith(next);
        nothingWasLost();
    }

    @Test
    void aWrongOrMissingKeyOrANewerSchemaStopsStartUpAndChangesNothing() throws Exception {
        replica.close();
        String right = Files.readString(key);
        Files.writeString(key, PostgresServer.newKey());
        refusesToServe("another encryption key");
        Files.writeString(key, "");
        refusesToServe("is damaged");
        Files.delete(key);
        refusesToServe("is missing");
        Files.writeString(key, right);
        try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite:" + key.resolveSibling("sluice.db"));
                Statement statement = sqlite.createStatement()) {
            statement.execute("UPDATE migrations SET version = '999' WHERE version = '1'");
        }
        refusesToServe("schema version 999");
    }

    private void refusesToServe(String cause) throws IOException {
        Map<Path, String> before = dataFiles();
        TestGateway.Output output = replica.cli("serve");
        assertThat(output.exitCode()).isEqualTo(1);
        assertThat(output.err()).contains(cause).hasLineCount(1);
        assertThat(dataFiles()).isEqualTo(before);
    }

    private Map<Path, String> dataFiles() throws IOException {
        Map<Path, String> digests = new TreeMap<>();
        try (Stream<Path> files = Files.walk(key.getParent())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                digests.put(file, Digests.sha256(HexFormat.of().formatHex(Files.readAllBytes(file))));
            }
        }
        return digests;
    }

    private void restartWith(String settings) throws IOException {
        replica.close();
        replica.write(settings + servers);
        replica.start();
    }

    private void nothingWasLost() {
        assertThat(replica.client("warehouse", token)
                        .sql("select current_user()")
                        .rows())
                .containsExactly(List.of("ANA"));
        assertThat(replica.client("chat", token).call("drop", APPROVED).succeeded())
                .isTrue();
    }

    private static Map<String, List<String>> contentOf(Path file) throws SQLException {
        return Jdbi.create("jdbc:sqlite:" + file)
                .withHandle(handle -> handle
                        .select("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'migrations'")
                        .mapTo(String.class)
                        .list()
                        .stream()
                        .collect(Collectors.toMap(
                                table -> table,
                                table -> handle.select("SELECT * FROM " + table).mapToMap().list().stream()
                                        .map(Json.MAPPER::writeValueAsString)
                                        .sorted()
                                        .toList())));
    }
}
