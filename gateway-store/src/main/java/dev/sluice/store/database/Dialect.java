package dev.sluice.store.database;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;

/** All that differs between the two databases. */
public sealed interface Dialect permits Sqlite, Postgres {
    /** How long a statement waits for somebody else's transaction. */
    Duration LOCK_PATIENCE = Duration.ofSeconds(5);

    /** Held until it is closed or its process dies, and on PostgreSQL no longer than its connection lasts. */
    interface Lock extends AutoCloseable {
        @Override
        void close() throws SQLException, IOException;
    }

    /** Whether a store has been set up here. Looking creates nothing. */
    default boolean holdsStore() throws SQLException {
        return Schema.exists(this);
    }

    /** Creates what must exist before the first connection. */
    default void createFiles() throws IOException {}

    /** Unpooled connections, whose commits are fully synced. */
    DataSource dataSource();

    /** Makes the settings that are kept in the database itself. */
    default void configure(Connection connection) throws SQLException {}

    /** Readies a connection for the call log's many small transactions. */
    default void tuneForBatches(Connection connection) throws SQLException {}

    /** Readies a connection for one long transaction over a snapshot. Every transaction of SQLite is that. */
    default void tuneForBulk(Connection connection) throws SQLException {}

    /** Within a transaction, waits until no other replica's is changing tallies. SQLite has one writer anyway. */
    default void takeTurnAtTallies(Session session) throws SQLException {}

    /** Takes the lock with that number, among all processes that use this store, unless it is held. */
    Optional<Lock> tryLock(Connection connection, int number) throws SQLException, IOException;

    /** Whether a value was at fault, so that the statement would fail again but others need not. */
    boolean blamesData(SQLException failure);

    /** The placeholders of the migrations. */
    Map<String, String> types();

    /** Starts a transaction that will write. */
    String begin();

    /** An expression for the time in milliseconds, by the one clock that all replicas share. */
    String now();
}
