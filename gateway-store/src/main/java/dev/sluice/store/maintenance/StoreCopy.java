package dev.sluice.store.maintenance;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.crypto.MasterKeys;
import dev.sluice.store.database.Database;
import dev.sluice.store.database.Dialect;
import dev.sluice.store.database.StoreException;
import dev.sluice.store.database.StoreLocation;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Copies one moment of a store into an empty one of either kind, in one transaction. Sealed values go as they are,
 * with the sealed data key, so the copy opens with the same master key. Both methods return each table's count of rows.
 */
public final class StoreCopy {
    /** Has a row from the start. */
    private static final Table STORE = new Table("store");

    private StoreCopy() {}

    /** For a move. What a gateway wrote afterwards would be left behind, so none may be running. */
    public static Map<String, Long> move(Database source, StoreLocation target, Supplier<MasterKeys> keys) {
        try {
            if (isServed(source)) {
                throw new StoreException(
                        "A gateway is using the store at %s. Stop it first: what it wrote after the copy would be lost."
                                .formatted(source.dialect()));
            }
            return copy(source, target, keys);
        } catch (SQLException | IOException e) {
            throw new StoreException("Nothing was copied to " + target, e);
        }
    }

    /** Writes a SQLite file, which appears under its name only once it is whole. Gateways may go on serving. */
    public static Map<String, Long> backUp(Database source, Path file, Supplier<MasterKeys> keys) {
        if (Files.exists(file)) {
            throw new StoreException("%s exists, and a backup replaces nothing.".formatted(file));
        }
        Path directory = requireNonNull(file.toAbsolutePath().getParent());
        try {
            Path work = Files.createTempDirectory(Files.createDirectories(directory), ".sluice-backup");
            try {
                Map<String, Long> counts = copy(source, StoreLocation.sqlite(work), keys);
                if (Files.exists(Path.of(StoreLocation.sqliteFile(work) + "-wal"))) {
                    throw new IOException("SQLite could not finish the file. The disk may be full.");
                }
                Files.move(StoreLocation.sqliteFile(work), file);
                return counts;
            } finally {
                try (Stream<Path> leftovers = Files.walk(work)) {
                    leftovers
                            .sorted(Comparator.reverseOrder())
                            .map(Path::toFile)
                            .forEach(File::delete);
                }
            }
        } catch (SQLException | IOException e) {
            throw new StoreException("No backup was written to " + file, e);
        }
    }

    private static Map<String, Long> copy(Database source, StoreLocation location, Supplier<MasterKeys> keys)
            throws SQLException {
        try (Database target = Database.open(location, keys);
                Connection from = source.openSnapshot();
                Connection to = target.openSnapshot()) {
            List<Table> tables = Table.allOf(to);
            for (Table table : tables) {
                if (!table.equals(STORE) && table.count(to) > 0) {
                    throw new StoreException("The store at %s is not empty: %s has rows. Nothing was copied."
                            .formatted(location, table));
                }
            }
            Map<String, Long> counts = new TreeMap<>();
            for (Table table : tables) {
                table.copy(from, to);
                long expected = table.count(from);
                long copied = table.count(to);
                if (copied != expected) {
                    throw new SQLException("%s has %d rows, but its copy had %d".formatted(table, expected, copied));
                }
                counts.put(table.name(), copied);
            }
            to.commit();
            return counts;
        }
    }

    /** A gateway holds the lock of its slot for as long as it lives. */
    private static boolean isServed(Database database) throws SQLException, IOException {
        List<Integer> slots = database.run(handle ->
                handle.select("SELECT slot FROM nodes").mapTo(int.class).list());
        try (Connection connection = database.openSnapshot()) {
            for (int slot : slots) {
                Optional<Dialect.Lock> vacant = database.dialect().tryLock(connection, slot);
                if (vacant.isEmpty()) {
                    return true;
                }
                vacant.get().close();
            }
            return false;
        }
    }
}
