package dev.sluice.sandbox.warehouse;

import dev.sluice.sandbox.http.Resources;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;

/**
 * Runs SQL on DuckDB. Each role has an in-memory database of its own, built on first use, that holds only the rows
 * the role may see. No query can reach other rows, at the price that a write is seen by the writer's role alone.
 */
public final class Warehouse implements AutoCloseable {
    private static final String DATA = Resources.read(Warehouse.class, "data.sql");
    private static final int TIMEOUT_SECONDS = 15 * 60;
    static final Pattern QUOTED_OR_COMMENT =
            Pattern.compile("(?s)'[^']*+'|\"[^\"]*+\"|(?:--|//)[^\n]*+|/\\*.*?(?:\\*/|$)|\\$\\$.*?\\$\\$");
    private static final Pattern SHOW = Pattern.compile("(?i)\\s*(?:SHOW|DESC|DESCRIBE|EXPLAIN)\\b");

    /** Which statements are let through. */
    public enum Access {
        SELECT_ONLY,
        READ,
        WRITE
    }

    private final Map<Role, DuckDBConnection> databases = new EnumMap<>(Role.class);
    private final Set<Statement> running = Collections.synchronizedSet(new HashSet<>());
    private boolean closed;

    /** Runs one statement in a session of its own, so that no state survives it. */
    public Rows run(String user, Role role, Access access, String sql) {
        return run(user, role, access, sql, statement -> {});
    }

    /** The watcher is given the statement just before it starts, so that it can be cancelled. */
    Rows run(String user, Role role, Access access, String sql, Consumer<Statement> watcher) {
        try (Connection session = connect(role);
                Statement statement = session.createStatement()) {
            admit(session, access, sql);
            statement.execute(
                    "USE PROD.SALES; CREATE TEMP MACRO current_user() AS '%s'; CREATE TEMP MACRO current_role() AS '%s'"
                            .formatted(user.replace("'", "''"), role));
            if (access != Access.WRITE) {
                statement.execute("BEGIN TRANSACTION READ ONLY");
            }
            watcher.accept(statement);
            return execute(statement, sql);
        } catch (SQLException e) {
            throw SqlFailure.of(e);
        }
    }

    private Rows execute(Statement statement, String sql) throws SQLException {
        running.add(statement);
        try {
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            if (statement.execute(sql)) {
                return Rows.read(statement.getResultSet());
            }
            int changed = statement.getUpdateCount();
            return changed < 0
                    ? Rows.single("status", "Statement executed successfully.")
                    : Rows.single("number of rows affected", String.valueOf(changed));
        } finally {
            running.remove(statement);
        }
    }

    private static void admit(Connection session, Access access, String sql) throws SQLException {
        String bare = QUOTED_OR_COMMENT.matcher(sql).replaceAll(" ");
        long count = Arrays.stream(bare.split(";", -1))
                .filter(part -> !part.isBlank())
                .count();
        if (count != 1) {
            throw new SqlFailure(
                    "Actual statement count %d did not match the desired statement count 1.".formatted(count));
        }
        if (access != Access.WRITE && (SHOW.matcher(bare).lookingAt() ? access != Access.READ : writes(session, sql))) {
            throw new SqlFailure("The tool is read-only: only SELECT statements are allowed.");
        }
    }

    /** DuckDB serializes queries and no other statement, which makes its own parser the judge. */
    private static boolean writes(Connection session, String sql) throws SQLException {
        try (PreparedStatement check =
                session.prepareStatement("SELECT json_serialize_sql(?::VARCHAR) ->> 'error_type'")) {
            check.setString(1, sql);
            try (ResultSet verdict = check.executeQuery()) {
                return verdict.next() && "not implemented".equals(verdict.getString(1));
            }
        }
    }

    private synchronized Connection connect(Role role) throws SQLException {
        if (closed) {
            throw new SqlFailure("The warehouse has been shut down.");
        }
        DuckDBConnection database = databases.get(role);
        if (database == null) {
            database = build(role);
            databases.put(role, database);
        }
        return database.duplicate();
    }

    private static DuckDBConnection build(Role role) throws SQLException {
        var settings = new Properties();
        settings.putAll(Map.of(
                "autoinstall_known_extensions", "false",
                "autoload_known_extensions", "false",
                "memory_limit", "256MB",
                // Without workers a query runs on its caller's thread, so slow ones never queue.
                "threads", "1",
                "jdbc_stream_results", "true"));
        var database = DriverManager.getConnection("jdbc:duckdb:", settings).unwrap(DuckDBConnection.class);
        try (Statement statement = database.createStatement()) {
            statement.execute("SET VARIABLE regions = string_split('%s', ',')".formatted(role.regions));
            statement.execute(DATA);
            if (!role.seesPersonalData()) {
                statement.execute("DROP VIEW PROD.SALES.CUSTOMER_DIRECTORY; DROP SCHEMA PROD.PII CASCADE");
            }
            // With these, a plan would leave out scans that the rows at hand make needless, or show one twice.
            statement.execute("SET disabled_optimizers = 'statistics_propagation,late_materialization'");
            statement.execute(
                    "SET temp_directory = ''; SET enable_external_access = false; SET lock_configuration = true");
        }
        return database;
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            // Under the set's lock, so that no statement can be closed before it is cancelled.
            synchronized (running) {
                for (Statement statement : running) {
                    statement.cancel();
                }
            }
            for (Connection database : databases.values()) {
                database.close();
            }
        } catch (SQLException e) {
            throw SqlFailure.of(e);
        }
    }
}
