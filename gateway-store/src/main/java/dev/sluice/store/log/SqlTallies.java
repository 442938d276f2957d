package dev.sluice.store.log;

import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.log.Tallies;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.util.Arrays;
import java.util.StringJoiner;
import org.jdbi.v3.core.Handle;

public final class SqlTallies implements Tallies {
    private static final String SELECT = "SELECT numbers FROM tallies WHERE name = ? AND expires_at > ?";

    private final Database database;

    public SqlTallies(Database database) {
        this.database = database;
    }

    @Override
    public long[] read(String key) {
        return database.run(handle -> handle.select(SELECT, key, System.currentTimeMillis())
                        .mapTo(String.class)
                        .findOne())
                .map(SqlTallies::decode)
                .orElse(Claim.EMPTY);
    }

    @Override
    public void rehearse(Claim claim) {
        var unused = claim.take(read(claim.key()), new Admission(0, id -> database.run(handle -> outcome(handle, id))));
    }

    static void deleteExpired(Handle handle) {
        handle.execute("DELETE FROM tallies WHERE expires_at <= ?", System.currentTimeMillis());
    }

    static Outcome outcome(Handle handle, long callId) {
        return handle.select("SELECT outcome FROM endings WHERE id = ?", callId)
                .map((row, context) -> Columns.constant(row, "outcome", Outcome.class))
                .findOne()
                .orElse(Outcome.RUNNING);
    }

    public static String encode(long[] tally) {
        StringJoiner numbers = new StringJoiner(",");
        for (long number : tally) {
            numbers.add(Long.toString(number));
        }
        return numbers.toString();
    }

    public static long[] decode(String numbers) {
        return numbers.isEmpty()
                ? Claim.EMPTY
                : Arrays.stream(numbers.split(",")).mapToLong(Long::parseLong).toArray();
    }
}
