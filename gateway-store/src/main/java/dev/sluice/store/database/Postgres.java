package dev.sluice.store.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

record Postgres(PostgresUrl url) implements Dialect {
    /** The last four have the server free the locks of a replica whose host has vanished. */
    private static final String SESSION_SETTINGS = """
            SET default_transaction_isolation = 'read committed';
            SET lock_timeout = %d;
            SET idle_in_transaction_session_timeout = '30s';
            SET tcp_keepalives_idle = 10;
            SET tcp_keepalives_interval = 5;
            SET tcp_keepalives_count = 3
            """.formatted(LOCK_PATIENCE.toMillis());

    /** Data exception, integrity violation, and program limit exceeded. */
    private static final Pattern DATA_FAULTS = Pattern.compile("(22|23|54)...");

    @Override
    public DataSource dataSource() {
        PGSimpleDataSource source = new PGSimpleDataSource() {
            @Override
            public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
                Connection connection = super.getConnection(user, password);
                try (Statement statement = connection.createStatement()) {
                    statement.execute(SESSION_SETTINGS);
                    return connection;
                } catch (SQLException e) {
                    connection.close();
                    throw e;
                }
            }
        };
        source.setUrl(url.jdbc());
        source.setDatabaseName(url.database());
        source.setApplicationName("sluice");
        source.setConnectTimeout(3);
        source.setSocketTimeout(10);
        source.setLogServerErrorDetail(false); // it quotes rows
        url.properties().forEach((property, value) -> source.setProperty(property, value.reveal()));
        return source;
    }

    @Override
    public void tuneForBulk(Connection connection) throws SQLException {
        connection.setNetworkTimeout(Runnable::run, 0);
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET idle_in_transaction_session_timeout = 0");
        }
    }

    @Override
    public Optional<Lock> tryLock(Connection connection, int number) throws SQLException {
        return advisory(connection, "pg_try_advisory_lock", number)
                ? Optional.of(() -> advisory(connection, "pg_advisory_unlock", number))
                : Optional.empty();
    }

    @Override
    public boolean blamesData(SQLException failure) {
        return DATA_FAULTS.matcher(String.valueOf(failure.getSQLState())).matches();
    }

    @Override
    public Map<String, String> types() {
        return Map.of("row_id", "BIGINT", "bytes", "BYTEA", "clustered", "");
    }

    @Override
    public void takeTurnAtTallies(Session session) throws SQLException {
        session.prepared("LOCK TABLE tallies IN EXCLUSIVE MODE").execute();
    }

    @Override
    public String begin() {
        return "BEGIN";
    }

    @Override
    public String now() {
        return "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)";
    }

    @Override
    public String toString() {
        return url.toString();
    }

    /** Advisory locks span the database, so the schema is part of the key. */
    private static boolean advisory(Connection connection, String function, int number) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(
                "SELECT " + function + "(hashtext(concat('sluice.', current_schema())), ?)")) {
            statement.setInt(1, number);
            try (ResultSet result = statement.executeQuery()) {
                return result.next() && result.getBoolean(1);
            }
        }
    }
}
