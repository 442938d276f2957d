package dev.sluice.store.budget;

import dev.sluice.policy.budget.BudgetStore;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Database;
import dev.sluice.store.log.SqlTallies;
import java.time.Duration;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

public final class SqlBudgetStore implements BudgetStore {
    private final Database database;

    public SqlBudgetStore(Database database) {
        this.database = database;
    }

    @Override
    public Map<String, long[]> startingWith(String prefix) {
        return database.run(handle -> handle.select(
                        "SELECT name, numbers FROM tallies WHERE substr(name, 1, ?) = ?", prefix.length(), prefix)
                .map((row, context) -> Map.entry(
                        row.getString("name").substring(prefix.length()), SqlTallies.decode(row.getString("numbers"))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    @Override
    public long[] change(String key, Duration keepFor, UnaryOperator<long[]> change) {
        long expiresAt = System.currentTimeMillis() + keepFor.toMillis();
        return Transaction.run(database, transaction -> {
            // Reading by writing waits for a batch of admissions, and keeps the next one out until the commit.
            String numbers = transaction
                    .handle()
                    .select(
                            "INSERT INTO tallies (name, numbers, expires_at) VALUES (?, '', ?) ON CONFLICT (name)"
                                    + " DO UPDATE SET expires_at = excluded.expires_at RETURNING numbers",
                            key,
                            expiresAt)
                    .mapTo(String.class)
                    .one();
            long[] changed = change.apply(SqlTallies.decode(numbers));
            transaction
                    .handle()
                    .execute("UPDATE tallies SET numbers = ? WHERE name = ?", SqlTallies.encode(changed), key);
            return changed;
        });
    }
}
