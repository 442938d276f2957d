package dev.sluice.store.log;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.log.Settlement;
import dev.sluice.store.database.Dialect;
import dev.sluice.store.database.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The tallies that one batch touches: each is read once, changed in memory by every call in turn, and written once. */
final class ClaimRows {
    private static final int MOST_KEYS = 32;
    private static final List<String> SELECT_BY_KEYS = IntStream.rangeClosed(0, MOST_KEYS)
            .mapToObj(count -> "SELECT name, numbers FROM tallies WHERE expires_at > ? AND name IN (%s)"
                    .formatted(BulkInsert.repeated("?", count)))
            .toList();

    private final Dialect dialect;
    private final Map<String, long[]> tallies = new HashMap<>();
    private final Map<String, Long> changedUntil = new HashMap<>();
    private final Map<Long, Outcome> outcomesInBatch = new HashMap<>();
    private final BulkInsert upserts = new BulkInsert(
            "tallies",
            List.of("name", "numbers", "expires_at"),
            "ON CONFLICT (name) DO UPDATE SET numbers = excluded.numbers, expires_at = excluded.expires_at");

    ClaimRows(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Comes first. Many are read with each statement, since on PostgreSQL other replicas wait for every round trip. */
    void readFor(Session session, List<Job> jobs) throws SQLException {
        List<String> keys = new ArrayList<>();
        for (Job job : jobs) {
            for (Claim claim : job.claims()) {
                String key = claim.key();
                if (tallies.putIfAbsent(key, Claim.EMPTY) == null) {
                    keys.add(key);
                }
            }
        }
        if (!keys.isEmpty()) {
            dialect.takeTurnAtTallies(session);
        }
        for (int from = 0; from < keys.size(); from += MOST_KEYS) {
            read(session, keys.subList(from, Math.min(keys.size(), from + MOST_KEYS)));
        }
    }

    /** Takes all of the claims, or throws what one of them threw and takes none. */
    void take(Session session, long callId, List<Claim> claims) {
        Admission admission = new Admission(
                callId,
                id -> outcomesInBatch.containsKey(id)
                        ? outcomesInBatch.get(id)
                        : SqlTallies.outcome(session.handle(), id));
        long[][] taken = new long[claims.size()][];
        for (int i = 0; i < taken.length; i++) {
            taken[i] = claims.get(i).take(tallyOf(claims.get(i)), admission);
        }
        for (int i = 0; i < taken.length; i++) {
            change(claims.get(i), taken[i]);
        }
        outcomesInBatch.put(callId, Outcome.RUNNING);
    }

    void settle(Settlement settlement, List<Claim> claims) {
        outcomesInBatch.put(settlement.callId(), settlement.ending().outcome());
        for (Claim claim : claims) {
            change(claim, claim.settle(tallyOf(claim), settlement));
        }
    }

    void flush(Session session) throws SQLException {
        for (Map.Entry<String, Long> changed : changedUntil.entrySet()) {
            upserts.add(
                    session,
                    changed.getKey(),
                    SqlTallies.encode(requireNonNull(tallies.get(changed.getKey()))),
                    changed.getValue());
        }
        upserts.flush(session);
        clear();
    }

    void clear() {
        tallies.clear();
        changedUntil.clear();
        outcomesInBatch.clear();
        upserts.clear();
    }

    private void read(Session session, List<String> keys) throws SQLException {
        PreparedStatement select = session.prepared(SELECT_BY_KEYS.get(keys.size()));
        select.setLong(1, System.currentTimeMillis());
        for (int i = 0; i < keys.size(); i++) {
            select.setString(i + 2, keys.get(i));
        }
        try (ResultSet row = select.executeQuery()) {
            while (row.next()) {
                tallies.put(row.getString(1), SqlTallies.decode(row.getString(2)));
            }
        }
    }

    private long[] tallyOf(Claim claim) {
        return requireNonNull(tallies.get(claim.key()));
    }

    private void change(Claim claim, long[] tally) {
        if (!Arrays.equals(tallies.put(claim.key(), tally), tally)) {
            changedUntil.put(
                    claim.key(), System.currentTimeMillis() + claim.keepFor().toMillis());
        }
    }
}
