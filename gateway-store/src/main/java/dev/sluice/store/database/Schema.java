package dev.sluice.store.database;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jspecify.annotations.Nullable;

/** Checks that a database is ours to use and brings it up to date, one process at a time. */
final class Schema {
    /** The number of the last migration. Knowing it spares most starts the loading of Flyway. */
    static final int VERSION = 12;

    private static final String HISTORY = "migrations";
    private static final int LOCK = 0;
    private static final Duration LOCK_PATIENCE = Duration.ofMinutes(1);

    private final Dialect dialect;
    private final Connection connection;

    private Schema(Dialect dialect, Connection connection) {
        this.dialect = dialect;
        this.connection = connection;
    }

    static void prepare(Dialect dialect, DataSource source, String keyId) throws SQLException, IOException {
        try (Connection connection = source.getConnection()) {
            new Schema(dialect, connection).prepare(source, keyId);
        }
    }

    private void prepare(DataSource source, String keyId) throws SQLException, IOException {
        try (Dialect.Lock lock = lock()) {
            int version = version();
            if (version > VERSION) {
                throw new StoreException(
                        "The store at %s has schema version %d, and this release knows only up to %d. Run a newer release of Sluice."
                                .formatted(dialect, version, VERSION));
            }
            String recordedKey = version == 0 ? null : value("SELECT key_id FROM store");
            if (recordedKey != null && !recordedKey.equals(keyId)) {
                throw new StoreException(
                        "The store at %s was set up with another encryption key. Give Sluice that key again, or start with an empty store."
                                .formatted(dialect));
            }
            dialect.configure(connection);
            if (version < VERSION) {
                migrate(source);
            }
            if (recordedKey == null) {
                record(keyId);
            }
        }
    }

    private Dialect.Lock lock() throws SQLException, IOException {
        long start = System.nanoTime();
        while (System.nanoTime() - start < LOCK_PATIENCE.toNanos()) {
            Optional<Dialect.Lock> lock = dialect.tryLock(connection, LOCK);
            if (lock.isPresent()) {
                return lock.get();
            }
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
        throw new StoreException("Another process is still setting up the store at %s. Try again.".formatted(dialect));
    }

    private int version() throws SQLException {
        try (ResultSet tables = connection.getMetaData().getTables(null, connection.getSchema(), HISTORY, null)) {
            if (!tables.next()) {
                return 0;
            }
        }
        String version = value("SELECT max(CAST(version AS INTEGER)) FROM " + HISTORY + " WHERE success");
        return version == null ? 0 : Integer.parseInt(version);
    }

    private void migrate(DataSource source) {
        Flyway.configure(Schema.class.getClassLoader())
                .dataSource(source)
                .locations("classpath:dev/sluice/store/migrations")
                .failOnMissingLocations(true)
                .loggers("slf4j")
                .table(HISTORY)
                .placeholders(dialect.types())
                .load()
                .migrate();
    }

    private void record(String keyId) throws SQLException {
        try (PreparedStatement update = connection.prepareStatement("UPDATE store SET key_id = ?")) {
            update.setString(1, keyId);
            update.executeUpdate();
        }
    }

    private @Nullable String value(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            return result.next() ? result.getString(1) : null;
        }
    }
}
