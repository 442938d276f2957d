package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The gateway as it is deployed: through its launcher, with its defaults and a store of its own. */
final class Sluice implements AutoCloseable {
    private static final String LAUNCHER = "bin/sluice";
    private static final String CONFIGURATION = """
            listen: 127.0.0.1:%d
            public_url: http://127.0.0.1:%<d
            ops_listen: 127.0.0.1:0
            identity_providers:
              idp: {issuer: '%s', audience: '%s'}
            teams:
              analysts: {members: [%s], idp_groups: [%s]}
            servers:
              warehouse:
                url: %s
                auth: {type: oauth, client_id: sluice, client_secret: benchmark}
                access: {users: [team:analysts]}
                tools: {run_sql: {}}
            %s
            """;

    private final Path file;
    private final Upstream upstream;
    private final Proxy proxy;

    /** The rows share their YAML. */
    Sluice(Path directory, Upstream upstream, List<Row> rows) throws Exception {
        int port = Loopback.freePort();
        int members = rows.stream()
                .filter(row -> !row.has(Row.Trait.JWT))
                .mapToInt(Row::users)
                .max()
                .orElse(1);
        this.upstream = upstream;
        this.file = Files.writeString(
                directory.resolve("sluice.yaml"),
                CONFIGURATION.formatted(
                        port,
                        upstream.origin(),
                        Issuer.AUDIENCE,
                        IntStream.range(0, members).mapToObj(Sluice::email).collect(Collectors.joining(", ")),
                        Issuer.GROUP,
                        upstream.origin() + Upstream.MCP_PATH,
                        rows.get(0).yaml().replace("UPSTREAM", upstream.origin() + Upstream.MCP_PATH)));
        // The store exists before the clock starts, as it does at every start but the first.
        token(0, rows.get(0));
        this.proxy = new Proxy(
                Loopback.url(port, "/mcp/warehouse"),
                directory.resolve("sluice.log"),
                () -> Clients.isUp(Loopback.url(port, "/readyz")),
                LAUNCHER,
                "serve",
                "--config",
                file.toString());
    }

    Proxy proxy() {
        return proxy;
    }

    String token(int user, Row row) throws IOException {
        if (row.has(Row.Trait.JWT)) {
            return upstream.jwtFor(email(user));
        }
        ProcessBuilder create =
                new ProcessBuilder(LAUNCHER, "token", "create", "--user", email(user), "--config", file.toString());
        // Those options are for the gateway, and may start a profiler.
        create.environment().remove("JAVA_OPTS");
        Process process = create.start().onExit().orTimeout(1, TimeUnit.MINUTES).join();
        if (process.exitValue() != 0) {
            throw new IllegalStateException(new String(process.getErrorStream().readAllBytes(), UTF_8));
        }
        return new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    }

    /** A call is logged before it is sent, so every call that has been answered is counted. */
    long loggedCalls() throws SQLException {
        try (Connection store = DriverManager.getConnection("jdbc:sqlite:" + file.resolveSibling("data/sluice.db"));
                var query = store.createStatement();
                var count = query.executeQuery("SELECT count(*) FROM calls")) {
            count.next();
            return count.getLong(1);
        }
    }

    private static String email(int user) {
        return "analyst%d@example.com".formatted(user);
    }

    @Override
    public void close() {
        proxy.close();
    }
}
