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
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tallies that one batch touches: each is read once, changed in memory by every call in turn, and written once. */
final class ClaimRows {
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

    /** Takes all of the claims, or throws what one of them threw and takes none. */
    void take(Session session, long callId, List<Claim> claims) throws SQLException {
        Admission admission = new Admission(
                callId,
                id -> outcomesInBatch.containsKey(id)
                        ? outcomesInBatch.get(id)
                        : SqlTallies.outcome(session.handle(), id));
        long[][] taken = new long[claims.size()][];
        for (int i = 0; i < taken.length; i++) {
            taken[i] = claims.get(i).take(read(session, claims.get(i).key()), admission);
        }
        for (int i = 0; i < taken.length; i++) {
            change(claims.get(i), taken[i]);
        }
        outcomesInBatch.put(callId, Outcome.RUNNING);
    }

    void settle(Session session, Settlement settlement, List<Claim> claims) throws SQLException {
        outcomesInBatch.put(settlement.callId(), settlement.ending().outcome());
        for (Claim claim : claims) {
            if (claim.settles(settlement)) {
                change(claim, claim.settle(read(session, claim.key()), settlement));
            }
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

    private long[] read(Session session, String key) throws SQLException {
        long[] tally = tallies.get(key);
        if (tally == null) {
            if (tallies.isEmpty()) {
                dialect.takeTurnAtTallies(session);
            }
            PreparedStatement select = session.prepared(SqlTallies.SELECT);
            select.setString(1, key);
            select.setLong(2, System.currentTimeMillis());
            try (ResultSet row = select.executeQuery()) {
                tally = row.next() ? SqlTallies.decode(row.getString(1)) : Claim.EMPTY;
            }
            tallies.put(key, tally);
        }
        return tally;
    }

    private void change(Claim claim, long[] tally) {
        if (!Arrays.equals(tallies.put(claim.key(), tally), tally)) {
            changedUntil.put(
                    claim.key(), System.currentTimeMillis() + claim.keepFor().toMillis());
        }
    }
}
