package dev.sluice.benchmarks;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The gateway as it is deployed: through its launcher, with its defaults and a store of its own. */
final class Sluice implements AutoCloseable {
    static final String ADMIN = "admin@example.com";

    private static final String LAUNCHER = "bin/sluice";
    private static final String CONFIGURATION = """
            listen: 127.0.0.1:%d
            public_url: http://127.0.0.1:%<d
            ops_listen: 127.0.0.1:0
            shutdown: {delay: 0s}
            ca_file: %s
            admins: [%s]
            %s
            identity_providers:
              idp: {issuer: '%s', audience: '%s'}
            teams:
              analysts: {members: [%s], idp_groups: [%s]}
            servers:
              warehouse:
                url: UPSTREAM
                auth: {type: oauth, client_id: sluice, client_secret: benchmark,
                       authorize_url: '%5$s/oauth/authorize', token_url: '%5$s/oauth/token-request'}
                access: {users: [team:analysts]}
                tools: {run_sql: {}}
            %s
            """;

    private final Path file;
    private final Upstream upstream;
    private final @Nullable EmbeddedPostgres postgres;
    private final Proxy proxy;

    /** For every row that has the same {@link Row#gateway()}. */
    Sluice(Path directory, Upstream upstream, Row row) throws Exception {
        int port = Loopback.freePort();
        this.upstream = upstream;
        this.postgres = row.has(Row.Trait.POSTGRES)
                ? EmbeddedPostgres.builder()
                        .setDataDirectory(directory.resolve("postgres"))
                        .setServerConfig("fsync", "on")
                        .setServerConfig("synchronous_commit", "on")
                        .start()
                : null;
        String yaml = CONFIGURATION.formatted(
                port,
                upstream.certificate().file(),
                ADMIN,
                postgres == null
                        ? ""
                        : "database: postgresql://postgres@127.0.0.1:%d/postgres\nencryption_key: %s="
                                .formatted(postgres.getPort(), "A".repeat(43)),
                upstream.origin(),
                Issuer.AUDIENCE,
                email(0),
                Issuer.GROUP,
                row.yaml());
        this.file = Files.writeString(
                directory.resolve("sluice.yaml"),
                yaml.replace("UPSTREAM", upstream.originFor(row) + Upstream.MCP_PATH));
        // The store exists before the clock starts, as it does at every start but the first.
        command("token", "create", "--user", ADMIN);
        this.proxy = new Proxy(
                Loopback.url(port, row.has(Row.Trait.VIRTUAL) ? "/mcp/reporting" : "/mcp/warehouse"),
                directory.resolve("sluice.log"),
                () -> Clients.isUp(Loopback.url(port, "/readyz")),
                "env",
                "OTEL_EXPORTER_OTLP_ENDPOINT=" + (row.has(Row.Trait.TRACING) ? upstream.origin() : ""),
                LAUNCHER,
                "serve",
                "--config",
                file.toString());
    }

    Proxy proxy() {
        return proxy;
    }

    String token(int user, Row row) throws IOException {
        return row.has(Row.Trait.JWT)
                ? upstream.jwtFor(email(user))
                : command("token", "create", "--user", email(user));
    }

    String command(String... arguments) throws IOException {
        return Program.output(commandLine(arguments));
    }

    String[] commandLine(String... arguments) {
        return Stream.of(Stream.of(LAUNCHER), Stream.of(arguments), Stream.of("--config", file.toString()))
                .flatMap(words -> words)
                .toArray(String[]::new);
    }

    /** Fills the log up to now, and waits until the gateway has added it up. */
    void seed(int calls, int users, Duration length) throws SQLException, InterruptedException {
        try (SeededLog log = new SeededLog(sqlite())) {
            log.add(calls, users, Instant.now().minus(length), length);
            log.awaitRollUps();
        }
    }

    long lastCall() throws SQLException {
        return number("SELECT coalesce(max(id), 0) FROM calls");
    }

    /** A call is logged before it is sent, so every call that has been answered is counted. */
    long callsAfter(long id) throws SQLException {
        return number("SELECT count(*) FROM calls WHERE id > " + id);
    }

    private long number(String query) throws SQLException {
        try (Connection store = DriverManager.getConnection(
                        postgres == null ? "jdbc:sqlite:" + sqlite() : postgres.getJdbcUrl("postgres", "postgres"));
                var statement = store.createStatement();
                var row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }

    private Path sqlite() {
        return file.resolveSibling("data/sluice.db");
    }

    private static String email(int user) {
        return "analyst%d@example.com".formatted(user);
    }

    @Override
    public void close() throws IOException {
        proxy.close();
        if (postgres != null) {
            postgres.close();
        }
    }
}
