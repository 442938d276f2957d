package dev.sluice.snowflake.jdbc;

import dev.sluice.snowflake.account.AccountException;
import dev.sluice.snowflake.account.SqlRow;
import dev.sluice.snowflake.account.SqlSession;
import java.net.URI;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

public final class JdbcSession implements SqlSession, AutoCloseable {
    private final Connection connection;

    private JdbcSession(Connection connection) {
        this.connection = connection;
    }

    /** Signs in to the account that has this MCP server. */
    public static JdbcSession open(URI server, AdminLogin login) {
        if (login.proof() instanceof AdminLogin.KeyPair key
                && !(Files.isRegularFile(key.file()) && Files.isReadable(key.file()))) {
            throw new AccountException("The private key %s is not a file that can be read.".formatted(key.file()));
        }
        Properties settings = login.settings(server);
        try {
            return new JdbcSession(DriverJar.driver().connect(AdminLogin.url(server), settings));
        } catch (SQLException e) {
            throw new AccountException(
                    login.blankOutOf("Could not sign in to %s: %s".formatted(server.getHost(), e.getMessage())));
        }
    }

    @Override
    public List<SqlRow> run(String sql) {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? rows(statement.getResultSet()) : List.of();
        } catch (SQLException e) {
            throw new AccountException(String.valueOf(e.getMessage()));
        }
    }

    private static List<SqlRow> rows(ResultSet results) throws SQLException {
        ResultSetMetaData columns = results.getMetaData();
        List<SqlRow> rows = new ArrayList<>();
        while (results.next()) {
            SqlRow row = new SqlRow();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                row.with(columns.getColumnLabel(i), results.getString(i));
            }
            rows.add(row);
        }
        return rows;
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            // The work is done, and Snowflake ends an idle session by itself.
        }
    }
}
