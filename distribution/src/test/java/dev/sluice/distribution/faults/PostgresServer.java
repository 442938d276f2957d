package dev.sluice.distribution.faults;

import dev.sluice.core.crypto.Randoms;
import dev.sluice.distribution.harness.Ports;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Base64;

/** One real server for these tests, which can be stopped and started again. It stops with the JVM. */
final class PostgresServer {
    private static final int PORT = Ports.free();
    private static final Path DATA =
            Path.of("target", "postgres-" + Randoms.id()).toAbsolutePath();
    private static EmbeddedPostgres server;
    private static int databases;

    private PostgresServer() {}

    static String newKey() {
        return Base64.getEncoder().encodeToString(Randoms.bytes(32));
    }

    /** The URL of an empty one. */
    static synchronized String newDatabase() throws IOException, SQLException {
        start();
        String name = "store" + ++databases;
        execute("/postgres", "CREATE DATABASE " + name);
        return "postgresql://postgres@127.0.0.1:%d/%s".formatted(PORT, name);
    }

    static String settings(String url, String key) {
        return "database: '%s'\nencryption_key: '%s'\n".formatted(url, key);
    }

    static void execute(String url, String sql) throws SQLException {
        try (Connection connection = server.getDatabase("postgres", url.substring(url.lastIndexOf('/') + 1))
                        .getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static synchronized void start() throws IOException {
        if (server == null) {
            server = EmbeddedPostgres.builder()
                    .setPort(PORT)
                    .setDataDirectory(DATA)
                    .setCleanDataDirectory(false)
                    .setServerConfig("synchronous_commit", "on")
                    .setPGStartupWait(Duration.ofMinutes(1))
                    .start();
        }
    }

    static synchronized void stop() throws IOException {
        server.close();
        server = null;
    }
}
