package dev.sluice.store.maintenance;

import dev.sluice.core.change.Change;
import dev.sluice.core.crypto.MasterKeys;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Database;
import dev.sluice.store.database.StoreException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;

/** Moves a store to a new key while gateways serve from it. It may be cut short anywhere, and run again. */
public final class KeyRotation {
    /** Each transaction holds up the call log on SQLite, and a row may be megabytes long. */
    private static final int ROWS_AT_A_TIME = 20;

    /** Gateways poll the store every second, and seal with the retired key until they have. */
    private static final Duration NOTICE = Duration.ofSeconds(2);

    private KeyRotation() {}

    /** Makes a new data key, under the first of the keys. One transaction does it, so a crash leaves either in force. */
    public static void replaceKeys(Database database, MasterKeys keys) {
        Transaction.run(database, transaction -> {
            String before = transaction
                    .handle()
                    .select(Database.DATA_KEYS)
                    .mapTo(String.class)
                    .one();
            String after = keys.rotate(before)
                    .orElseThrow(() -> new StoreException("Another rotation came first, so this one changed nothing."));
            transaction.publish(Change.Kind.KEYS, "");
            return transaction.handle().execute("UPDATE store SET data_keys = ?", after);
        });
    }

    /** Seals every stored secret anew with the current data key, and returns how many there were. */
    public static int reseal(Database database) throws InterruptedException {
        database.sealer().onRotation();
        Thread.sleep(NOTICE.toMillis());
        // The second pass is for what was sealed before a gateway heard, and stored after the first had passed.
        return resealOnce(database) + resealOnce(database);
    }

    private static int resealOnce(Database database) {
        return database.run(handle -> {
            int resealed = 0;
            try {
                for (Table table : Table.allOf(handle.getConnection())) {
                    for (String column : table.sealedColumns(handle.getConnection())) {
                        resealed += new Column(table, column, table.primaryKey(handle.getConnection()))
                                .reseal(handle, database.sealer());
                    }
                }
            } catch (SQLException e) {
                throw new StoreException("Cannot read the store's tables", e);
            }
            return resealed;
        });
    }

    private record Column(Table table, String name, List<String> primaryKey) {
        int reseal(Handle handle, Sealer sealer) {
            List<Map<String, Object>> rows = handle.select("SELECT %s FROM %s WHERE %s IS NOT NULL"
                            .formatted(String.join(", ", primaryKey), table, name))
                    .mapToMap()
                    .list();
            int resealed = 0;
            for (int from = 0; from < rows.size(); from += ROWS_AT_A_TIME) {
                List<Map<String, Object>> some = rows.subList(from, Math.min(rows.size(), from + ROWS_AT_A_TIME));
                resealed += reseal(handle, sealer, some);
            }
            return resealed;
        }

        /** By compare-and-set: a value that a gateway has replaced meanwhile is under the new key already. */
        private int reseal(Handle handle, Sealer sealer, List<Map<String, Object>> rows) {
            String row = primaryKey.stream().map("%s = :%<s"::formatted).collect(Collectors.joining(" AND "));
            var updates = handle.prepareBatch(
                    "UPDATE %s SET %s = :after WHERE %s = :before AND %s".formatted(table, name, name, row));
            for (Map<String, Object> key : rows) {
                handle.createQuery("SELECT %s FROM %s WHERE %s".formatted(name, table, row))
                        .bindMap(key)
                        .mapTo(byte[].class)
                        .findOne()
                        .ifPresent(before -> sealer.reseal(before)
                                .ifPresent(after -> updates.bindMap(key)
                                        .bind("before", before)
                                        .bind("after", after)
                                        .add()));
            }
            return handle.inTransaction(same -> IntStream.of(updates.execute()).sum());
        }
    }
}
