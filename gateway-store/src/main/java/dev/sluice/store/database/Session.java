package dev.sluice.store.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** One thread's own connection, on which each statement is prepared once. */
public final class Session implements AutoCloseable {
    private final Dialect dialect;
    private final Connection connection;
    private final Handle handle;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    Session(Dialect dialect, Connection connection, Handle handle) {
        this.dialect = dialect;
        this.connection = connection;
        this.handle = handle;
    }

    /** The session closes it. */
    public PreparedStatement prepared(String sql) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        return statement;
    }

    /** The same connection, for work that is not hurried. */
    public Handle handle() {
        return handle;
    }

    public void begin() throws SQLException {
        prepared(dialect.begin()).execute();
    }

    public void commit() throws SQLException {
        prepared("COMMIT").execute();
    }

    /** Clears up after a failure. False if the connection is lost. */
    public boolean recover() {
        try {
            // SQLite's driver discards a statement that has failed.
            for (PreparedStatement statement : statements.values()) {
                closeFailed(statement);
            }
            statements.clear();
            rollBack();
            return connection.isValid(1);
        } catch (SQLException e) {
            return false;
        }
    }

    private static void closeFailed(PreparedStatement statement) {
        try {
            statement.close();
        } catch (SQLException expected) {
            // Closing repeats the failure.
        }
    }

    private void rollBack() {
        try (PreparedStatement rollback = connection.prepareStatement("ROLLBACK")) {
            rollback.execute();
        } catch (SQLException expected) {
            // The failure ended the transaction, or came before it.
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
