package dev.sluice.store.log;

import dev.sluice.store.database.Session;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Inserts many rows with each statement, since a statement costs more than a row. */
final class BulkInsert {
    private static final int MOST_ROWS = 32;

    /** The drivers copy a statement's values, so large ones are not gathered. */
    private static final int ENOUGH_CHARACTERS = 1 << 20;

    private final List<String> statementsByRows;
    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private int characters;

    BulkInsert(String table, List<String> columns, String onConflict) {
        String head = "INSERT INTO %s (%s) VALUES ".formatted(table, String.join(", ", columns));
        String row = "(" + repeated("?", columns.size()) + ")";
        this.statementsByRows = IntStream.rangeClosed(0, MOST_ROWS)
                .mapToObj(count -> head + repeated(row, count) + " " + onConflict)
                .toList();
    }

    void add(Session session, @Nullable Object... values) throws SQLException {
        rows.add(values);
        for (Object value : values) {
            characters += value instanceof String text ? text.length() : 0;
        }
        if (rows.size() == MOST_ROWS || characters >= ENOUGH_CHARACTERS) {
            flush(session);
        }
    }

    void flush(Session session) throws SQLException {
        if (rows.isEmpty()) {
            return;
        }
        PreparedStatement insert = session.prepared(statementsByRows.get(rows.size()));
        int position = 1;
        for (Object[] row : rows) {
            for (Object value : row) {
                if (value instanceof Long number) {
                    insert.setLong(position++, number);
                } else if (value == null) {
                    insert.setNull(position++, Types.OTHER);
                } else {
                    insert.setString(position++, (String) value);
                }
            }
        }
        insert.executeUpdate();
        insert.clearParameters();
        clear();
    }

    void clear() {
        rows.clear();
        characters = 0;
    }

    static String repeated(String item, int count) {
        return String.join(",", Collections.nCopies(count, item));
    }
}
