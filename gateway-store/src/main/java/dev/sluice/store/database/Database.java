package dev.sluice.store.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.sluice.core.crypto.MasterKeys;
import dev.sluice.core.crypto.Sealer;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.StatementExceptions;

/** An open database with the current schema. Its methods block, and fail with {@link StoreException}. */
public final class Database implements AutoCloseable {
    /** The table that records the migrations. */
    public static final String HISTORY = "migrations";

    private final Dialect dialect;
    private final Sealer sealer;
    private final DataSource source;
    private final HikariDataSource pool;
    private final Jdbi jdbi;

    private Database(Dialect dialect, DataSource source, Sealer sealer) {
        this.dialect = dialect;
        this.sealer = sealer;
        this.source = source;
        HikariConfig config = new HikariConfig();
        config.setDataSource(source);
        config.setPoolName("sluice-store");
        config.setMaximumPoolSize(8);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(3000);
        config.setValidationTimeout(1000);
        this.pool = new HikariDataSource(config);
        this.jdbi = withoutValuesInErrors(Jdbi.create(pool));
    }

    public static Database open(StoreLocation location, MasterKeys keys) {
        Dialect dialect = location.dialect();
        try {
            dialect.createFiles();
            DataSource source = dialect.dataSource();
            return new Database(dialect, source, Schema.prepare(dialect, source, keys));
        } catch (StoreException e) {
            throw e;
        } catch (SQLException | IOException | RuntimeException e) {
            throw new StoreException("Cannot open the store at " + location, e);
        }
    }

    /** Whether a store has been set up there. Looking creates nothing. */
    public static boolean exists(StoreLocation location) {
        try {
            return location.dialect() instanceof Sqlite sqlite
                    ? Files.exists(sqlite.file())
                    : Schema.exists(location.dialect());
        } catch (SQLException e) {
            throw new StoreException("Cannot open the store at " + location, e);
        }
    }

    public Dialect dialect() {
        return dialect;
    }

    /** Seals with this store's data key. */
    public Sealer sealer() {
        return sealer;
    }

    /** Each statement stands alone, and one that writes is fully synced. */
    public <T> T run(Function<Handle, T> statements) {
        try {
            return jdbi.withHandle(statements::apply);
        } catch (JdbiException e) {
            throw new StoreException("The store failed", e);
        }
    }

    /** Runs one fully synced statement, and returns how many rows it changed. */
    public int update(String sql, Object... values) {
        return run(handle -> handle.execute(sql, values));
    }

    /** A connection outside the pool, for the call log's writer. */
    public Session openSession() throws SQLException {
        Connection connection = source.getConnection();
        try {
            dialect.tuneForBatches(connection);
            return new Session(
                    dialect,
                    connection,
                    withoutValuesInErrors(Jdbi.create(connection)).open());
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** A connection outside the pool, in a transaction that sees one moment and may take long. Closing rolls it back. */
    public Connection openSnapshot() throws SQLException {
        Connection connection = source.getConnection();
        try {
            dialect.tuneForBulk(connection);
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    private static Jdbi withoutValuesInErrors(Jdbi jdbi) {
        return jdbi.configure(
                StatementExceptions.class,
                errors -> errors.setMessageRendering(StatementExceptions.MessageRendering.NONE));
    }
}
