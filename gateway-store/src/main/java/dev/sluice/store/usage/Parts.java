package dev.sluice.store.usage;

import dev.sluice.core.usage.Sums;
import dev.sluice.store.database.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A {@link Cell}'s rows, which add up to it. New sums make a new part, which swallows the latest ones for as long as
 * they are not much larger than it is. So a cell has few parts, and a few calls do not rewrite a month.
 */
final class Parts {
    private static final String FROM_PART = " WHERE grain = ? AND view_name = ? AND at = ? AND shard = ? AND part >= ?";

    /** So much is written anyway, as one page. */
    private static final int SMALL_BYTES = 2_048;

    private final Packing packing = new Packing();
    private final List<Part> pending = new ArrayList<>();

    /** It takes the place of all from its number on. */
    @SuppressWarnings("ArrayRecordComponent") // parts are never compared
    private record Part(Cell cell, int number, byte[] series) {}

    /** Works out the cell's next part. It only reads, so the call log's writer waits for no more than {@link #write}. */
    void prepare(Session session, Cell cell, Map<Series, Sums> added) throws SQLException {
        List<Integer> sizes = sizes(session, cell);
        byte[] packed = packing.pack(added);
        int number = sizes.size();
        for (long size = packed.length; number > 0 && sizes.get(number - 1) <= Math.max(SMALL_BYTES, 2 * size); ) {
            size += sizes.get(--number);
        }
        if (number < sizes.size()) {
            PreparedStatement select = session.prepared("SELECT series FROM rollups" + FROM_PART);
            try (ResultSet part = bind(select, cell, number).executeQuery()) {
                while (part.next()) {
                    Packing.unpack(part.getBytes(1), (series, sums) -> added.merge(series, sums, Sums::add));
                }
            }
            packed = packing.pack(added);
        }
        pending.add(new Part(cell, number, packed));
    }

    void write(Session session) throws SQLException {
        PreparedStatement delete = session.prepared("DELETE FROM rollups" + FROM_PART);
        PreparedStatement insert = session.prepared(
                "INSERT INTO rollups (grain, view_name, at, shard, part, series) VALUES (?, ?, ?, ?, ?, ?)");
        for (Part part : pending) {
            bind(delete, part.cell, part.number).addBatch();
            bind(insert, part.cell, part.number).setBytes(6, part.series);
            insert.addBatch();
        }
        delete.executeBatch();
        insert.executeBatch();
    }

    private static List<Integer> sizes(Session session, Cell cell) throws SQLException {
        List<Integer> sizes = new ArrayList<>();
        PreparedStatement select =
                session.prepared("SELECT length(series) FROM rollups" + FROM_PART + " ORDER BY part");
        try (ResultSet part = bind(select, cell, 0).executeQuery()) {
            while (part.next()) {
                sizes.add(part.getInt(1));
            }
        }
        return sizes;
    }

    private static PreparedStatement bind(PreparedStatement statement, Cell cell, int part) throws SQLException {
        statement.setString(1, cell.grain().name());
        statement.setString(2, cell.view());
        statement.setLong(3, cell.at());
        statement.setInt(4, cell.shard());
        statement.setInt(5, part);
        return statement;
    }
}
