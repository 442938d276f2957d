package dev.sluice.store;

import dev.sluice.store.database.StoreLocation;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes empty databases of each kind. PostgreSQL is one real server, which stops with the JVM. */
public enum Backend {
    SQLITE,
    POSTGRES;

    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static EmbeddedPostgres server;

    /** The address is a directory or a URL, as an operator would give it. */
    public record Place(String address, String jdbcUrl) {
        public StoreLocation location() {
            return locate(address);
        }

        public Connection connect() throws SQLException {
            return DriverManager.getConnection(jdbcUrl);
        }

        public void execute(String sql) throws SQLException {
            try (Connection connection = connect();
                    Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    public static StoreLocation locate(String address) {
        return address.startsWith("postgresql:")
                ? StoreLocation.postgres(address)
                : StoreLocation.sqlite(Path.of(address));
    }

    public Place create(Path directory) throws IOException, SQLException {
        if (this == SQLITE) {
            Path data = directory.resolve("data");
            return new Place(data.toString(), "jdbc:sqlite:" + data.resolve("sluice.db"));
        }
        int number = DATABASES.incrementAndGet();
        String name = "store" + number;
        // Left to pile up, their files take longer to delete at exit than the JVM is given. A test has two at most.
        postgres("postgres").execute("DROP DATABASE IF EXISTS store%d WITH (FORCE)".formatted(Math.max(0, number - 2)));
        postgres("postgres").execute("CREATE DATABASE " + name);
        return postgres(name);
    }

    static synchronized Place postgres(String name) throws IOException {
        if (server == null) {
            server = EmbeddedPostgres.builder()
                    .setPGStartupWait(Duration.ofMinutes(1))
                    .start();
        }
        return new Place(
                "postgresql://postgres@127.0.0.1:%d/%s".formatted(server.getPort(), name),
                server.getJdbcUrl("postgres", name));
    }
}
