package dev.sluice.store.database;

import dev.sluice.core.crypto.Keyring;
import dev.sluice.core.crypto.MasterKeys;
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
    static final int VERSION = 1;

    private static final String HISTORY = Database.HISTORY;
    private static final int LOCK = 0;
    private static final Duration LOCK_PATIENCE = Duration.ofMinutes(1);

    private final Dialect dialect;
    private final Connection connection;

    private Schema(Dialect dialect, Connection connection) {
        this.dialect = dialect;
        this.connection = connection;
    }

    /** Returns the store's data keys. */
    static Keyring prepare(Dialect dialect, DataSource source, MasterKeys keys) throws SQLException, IOException {
        try (Connection connection = source.getConnection()) {
            return new Schema(dialect, connection).prepare(source, keys);
        }
    }

    static Keyring open(Dialect dialect, String dataKeys, MasterKeys keys) {
        return keys.open(dataKeys)
                .orElseThrow(() -> new StoreException(
                        "The store at %s was set up with another encryption key, or has been rotated to one. Give Sluice that key, or start with an empty store."
                                .formatted(dialect)));
    }

    static boolean exists(Dialect dialect) throws SQLException {
        try (Connection connection = dialect.dataSource().getConnection()) {
            return new Schema(dialect, connection).version() > 0;
        }
    }

    private Keyring prepare(DataSource source, MasterKeys keys) throws SQLException, IOException {
        try (Dialect.Lock lock = lock()) {
            int version = version();
            if (version > VERSION) {
                throw new StoreException(
                        "The store at %s has schema version %d, and this release knows only up to %d. Run a newer release of Sluice."
                                .formatted(dialect, version, VERSION));
            }
            String recorded = version == 0 ? null : value(Database.DATA_KEYS);
            String sealed = recorded == null ? keys.newDataKeys() : recorded;
            Keyring dataKeys = open(dialect, sealed, keys);
            dialect.configure(connection);
            if (version < VERSION) {
                migrate(source);
            }
            if (recorded == null) {
                record(sealed);
            }
            return dataKeys;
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

    private void record(String dataKeys) throws SQLException {
        try (PreparedStatement update = connection.prepareStatement("UPDATE store SET data_keys = ?")) {
            update.setString(1, dataKeys);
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
