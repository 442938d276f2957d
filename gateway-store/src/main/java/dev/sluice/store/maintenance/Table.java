package dev.sluice.store.maintenance;

import dev.sluice.store.database.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A table as the database itself describes it, so that no list of tables or columns has to be kept up. */
record Table(String name) {
    private static final int FETCH_ROWS = 100;
    private static final int BATCH_ROWS = 1_000;
    private static final int BATCH_BYTES = 8 << 20;

    /** All but the history of migrations, each after those that it refers to. */
    static List<Table> allOf(Connection connection) throws SQLException {
        Set<String> names = new TreeSet<>();
        try (ResultSet tables =
                connection.getMetaData().getTables(null, connection.getSchema(), "%", new String[] {"TABLE"})) {
            while (tables.next()) {
                names.add(tables.getString("TABLE_NAME"));
            }
        }
        Set<Table> ordered = new LinkedHashSet<>();
        names.remove(Database.HISTORY);
        for (String name : List.copyOf(names)) {
            place(name, connection, names, ordered);
        }
        return List.copyOf(ordered);
    }

    /** Every column that holds a {@code Sealer}'s bytes is named for it. */
    List<String> sealedColumns(Connection connection) throws SQLException {
        return columnNames(connection.getMetaData().getColumns(null, connection.getSchema(), name, "sealed%"));
    }

    List<String> primaryKey(Connection connection) throws SQLException {
        return columnNames(connection.getMetaData().getPrimaryKeys(null, connection.getSchema(), name));
    }

    long count(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM " + this)) {
            count.next();
            return count.getLong(1);
        }
    }

    /** Streams the rows in place of the target's. Values take the target's types: SQLite has only numbers for booleans. */
    void copy(Connection source, Connection target) throws SQLException {
        List<String> columns = new ArrayList<>();
        List<Integer> types = new ArrayList<>();
        try (Statement statement = target.createStatement()) {
            statement.execute("DELETE FROM " + this);
            ResultSetMetaData shape =
                    statement.executeQuery("SELECT * FROM " + this).getMetaData();
            for (int column = 1; column <= shape.getColumnCount(); column++) {
                columns.add(quoted(shape.getColumnName(column)));
                types.add(shape.getColumnType(column));
            }
        }
        String list = String.join(", ", columns);
        String places = String.join(", ", Collections.nCopies(columns.size(), "?"));
        try (Statement select = source.createStatement();
                PreparedStatement insert =
                        target.prepareStatement("INSERT INTO %s (%s) VALUES (%s)".formatted(this, list, places))) {
            select.setFetchSize(FETCH_ROWS);
            stream(select.executeQuery("SELECT %s FROM %s".formatted(list, this)), insert, types);
        }
    }

    @Override
    public String toString() {
        return quoted(name);
    }

    private static List<String> columnNames(ResultSet described) throws SQLException {
        List<String> names = new ArrayList<>();
        try (described) {
            while (described.next()) {
                names.add(described.getString("COLUMN_NAME"));
            }
        }
        return names;
    }

    private static void stream(ResultSet rows, PreparedStatement insert, List<Integer> types) throws SQLException {
        long bytes = 0;
        for (long count = 1; rows.next(); count++) {
            for (int column = 1; column <= types.size(); column++) {
                Object value = rows.getObject(column);
                insert.setObject(column, value, types.get(column - 1));
                bytes += value instanceof String text ? text.length() : value instanceof byte[] blob ? blob.length : 0;
            }
            insert.addBatch();
            if (count % BATCH_ROWS == 0 || bytes > BATCH_BYTES) {
                insert.executeBatch();
                bytes = 0;
            }
        }
        insert.executeBatch();
    }

    private static void place(String name, Connection connection, Set<String> unplaced, Set<Table> ordered)
            throws SQLException {
        if (unplaced.remove(name)) {
            List<String> parents = new ArrayList<>();
            try (ResultSet keys = connection.getMetaData().getImportedKeys(null, connection.getSchema(), name)) {
                while (keys.next()) {
                    parents.add(keys.getString("PKTABLE_NAME"));
                }
            }
            for (String parent : parents) {
                place(parent, connection, unplaced, ordered);
            }
            ordered.add(new Table(name));
        }
    }

    private static String quoted(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }
}
