package dev.sluice.store.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.sluice.core.crypto.Keyring;
import dev.sluice.core.crypto.MasterKeys;
import dev.sluice.core.crypto.Sealer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.StatementExceptions;

/** An open database with the current schema. Its methods block, and fail with {@link StoreException}. */
public final class Database implements AutoCloseable {
    /** The table that records the migrations. */
    public static final String HISTORY = "migrations";

    /** Reads the data keys, as {@link MasterKeys} sealed them. */
    public static final String DATA_KEYS = "SELECT data_keys FROM store";

    private final Dialect dialect;
    private final Sealer sealer;
    private final DataSource source;
    private final HikariDataSource pool;
    private final Jdbi jdbi;

    private Database(Dialect dialect, DataSource source, Keyring dataKeys, Supplier<MasterKeys> keys) {
        this.dialect = dialect;
        this.sealer = new Sealer(dataKeys, () -> dataKeys(keys));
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

    /** The keys are asked for now, and again after each rotation. */
    public static Database open(StoreLocation location, Supplier<MasterKeys> keys) {
        Dialect dialect = location.dialect();
        MasterKeys atStart = keys.get();
        try {
            dialect.createFiles();
            DataSource source = dialect.dataSource();
            return new Database(dialect, source, Schema.prepare(dialect, source, atStart), keys);
        } catch (StoreException e) {
            throw e;
        } catch (SQLException | IOException | RuntimeException e) {
            throw new StoreException("Cannot open the store at " + location, e);
        }
    }

    /** Whether a store has been set up there. Looking creates nothing. */
    public static boolean exists(StoreLocation location) {
        try {
            return location.dialect().holdsStore();
        } catch (SQLException e) {
            throw new StoreException("Cannot open the store at " + location, e);
        }
    }

    public Dialect dialect() {
        return dialect;
    }

    /** Seals with this store's data keys. */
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

    /** Outside the pool, which may be full of threads that wait for the very writer who asks. */
    private Keyring dataKeys(Supplier<MasterKeys> keys) {
        try (Session session = openSession()) {
            return Schema.open(
                    dialect,
                    session.handle().select(DATA_KEYS).mapTo(String.class).one(),
                    keys.get());
        } catch (SQLException | JdbiException e) {
            throw new StoreException("Cannot read the store's keys", e);
        }
    }

    private static Jdbi withoutValuesInErrors(Jdbi jdbi) {
        return jdbi.configure(
                StatementExceptions.class,
                errors -> errors.setMessageRendering(StatementExceptions.MessageRendering.NONE));
    }
}
