package dev.sluice.store.database;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.sqlite.BusyHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;

record Sqlite(Path directory) implements Dialect {
    private static final Set<Integer> DATA_FAULTS = Set.of(
            SQLiteErrorCode.SQLITE_CONSTRAINT.code,
            SQLiteErrorCode.SQLITE_MISMATCH.code,
            SQLiteErrorCode.SQLITE_TOOBIG.code);

    @Override
    public boolean holdsStore() {
        return Files.exists(file());
    }

    /** SQLite gives the files that it adds the mode of this one. */
    @Override
    public void createFiles() throws IOException {
        PrivateFiles.create(file());
    }

    @Override
    public DataSource dataSource() {
        SQLiteConfig config = new SQLiteConfig();
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enforceForeignKeys(true);
        config.setGetGeneratedKeys(false);
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.setJournalSizeLimit(64 << 20);
        SQLiteDataSource source = new SQLiteDataSource(config) {
            @Override
            public SQLiteConnection getConnection(String user, String password) throws SQLException {
                SQLiteConnection connection = super.getConnection(user, password);
                BusyHandler.setHandler(connection, new SteadyRetry());
                return connection;
            }
        };
        source.setUrl("jdbc:sqlite:" + file().toUri());
        return source;
    }

    @Override
    public void configure(Connection connection) throws SQLException {
        pragma(connection, "journal_mode = WAL");
    }

    @Override
    public void tuneForBatches(Connection connection) throws SQLException {
        pragma(connection, "synchronous = NORMAL");
        // Otherwise the driver follows each statement with a BEGIN of its own, to see whether it should commit.
        connection.unwrap(SQLiteConnection.class).getConnectionConfig().setAutoCommit(false);
    }

    @Override
    public Optional<Lock> tryLock(Connection connection, int number) throws IOException {
        return PrivateFiles.tryLock(directory.resolve("locks").resolve(Integer.toString(number)));
    }

    @Override
    public boolean blamesData(SQLException failure) {
        return DATA_FAULTS.contains(failure.getErrorCode());
    }

    /** Only a key declared as INTEGER becomes the row id. It has 64 bits all the same. */
    @Override
    public Map<String, String> types() {
        return Map.of("row_id", "INTEGER", "bytes", "BLOB", "clustered", "WITHOUT ROWID");
    }

    @Override
    public String begin() {
        return "BEGIN IMMEDIATE";
    }

    @Override
    public String now() {
        return "CAST(unixepoch('subsec') * 1000 AS INTEGER)";
    }

    @Override
    public String toString() {
        return file().toString();
    }

    Path file() {
        return directory.resolve("sluice.db");
    }

    private static void pragma(Connection connection, String setting) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA " + setting);
        }
    }

    /** SQLite's own handler backs off to ten tries a second, and would seldom hit a gap between two batches. */
    private static final class SteadyRetry extends BusyHandler {
        private static final long PAUSE_NANOS = 500_000;

        private long since;

        @Override
        protected int callback(int earlierTries) {
            if (earlierTries == 0) {
                since = System.nanoTime();
            }
            LockSupport.parkNanos(PAUSE_NANOS);
            return System.nanoTime() - since < LOCK_PATIENCE.toNanos() ? 1 : 0;
        }
    }
}
