package dev.sluice.store.database;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.connector.Login;
import dev.sluice.core.problem.Excerpt;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the values that JDBC has no getter for. */
public final class Columns {
    private static final int MAX_ITEM = 1_000;

    private Columns() {}

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return Instant.ofEpochMilli(row.getLong(column));
    }

    public static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? null : instant(row, column);
    }

    public static @Nullable Long longOrNull(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? null : row.getLong(column);
    }

    /** A list in one column: null if it is empty, and otherwise each item on a line of its own. */
    public static @Nullable String lines(List<String> items) {
        return items.isEmpty()
                ? null
                : items.stream().map(item -> Excerpt.of(item, MAX_ITEM)).collect(Collectors.joining("\n", "", "\n"));
    }

    public static List<String> lines(ResultSet row, String column) throws SQLException {
        return requireNonNullElse(row.getString(column), "").lines().toList();
    }

    public static Login login(ResultSet row) throws SQLException {
        return new Login(row.getString("upstream_user"), row.getString("upstream_role"));
    }

    /** The reverse of {@link Values#label}. */
    public static <E extends Enum<E>> E constant(ResultSet row, String column, Class<E> type) throws SQLException {
        return Enum.valueOf(type, row.getString(column).toUpperCase(Locale.ROOT));
    }
}
