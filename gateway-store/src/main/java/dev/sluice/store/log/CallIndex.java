package dev.sluice.store.log;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.config.Values;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.log.Outcome;
import dev.sluice.store.database.Database;
import dev.sluice.store.database.Session;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * For each block of the log and each term, such as a caller or a table, a bitmap of the calls that have it. A
 * background job writes it, so the log's own tables need no index. Terms are hashes, so what it finds must be checked.
 */
public final class CallIndex {
    private static final int BLOCKS_AT_ONCE = 128;

    /** Such a call may have got another outcome since it was indexed. */
    private static final List<Outcome> UNSETTLED = List.of(Outcome.RUNNING, Outcome.OUTCOME_UNKNOWN);

    private final Database database;

    /** A call must have one term of each. */
    private final List<Set<Integer>> conditions = new ArrayList<>();

    private record Posting(long block, int term, BitSet members) {}

    CallIndex(Database database, CallHistory.Filter filter) {
        this.database = database;
        if (filter.caller() != null) {
            callerTerms(filter.caller()).forEach(term -> conditions.add(Set.of(term)));
        }
        require("server", filter.server());
        require("tool", filter.tool());
        require("table", filter.table() == null ? null : filter.table().toUpperCase(Locale.ROOT));
        if (filter.outcome() != null) {
            conditions.add(Stream.concat(Stream.of(filter.outcome()), UNSETTLED.stream())
                    .map(outcome -> term("outcome", Values.label(outcome)))
                    .collect(Collectors.toSet()));
        }
    }

    /** A table, one on each line, is found by its last part, its last two, and so on. */
    public static List<Integer> terms(String caller, String server, String tool, String outcome, String tables) {
        List<Integer> terms = new ArrayList<>(callerTerms(caller));
        Collections.addAll(terms, term("server", server), term("tool", tool), term("outcome", outcome));
        tables.toUpperCase(Locale.ROOT).lines().forEach(table -> {
            int start = 0;
            do {
                terms.add(term("table", table.substring(start)));
                start = table.indexOf('.', start) + 1;
            } while (start > 0);
        });
        return terms;
    }

    public static void replace(Session session, long block, Map<Integer, BitSet> index) throws SQLException {
        session.handle().execute("DELETE FROM call_terms WHERE first_id = ?", block);
        PreparedStatement insert =
                session.prepared("INSERT INTO call_terms (first_id, term, members) VALUES (?, ?, ?)");
        for (Map.Entry<Integer, BitSet> posting : index.entrySet()) {
            insert.setLong(1, block);
            insert.setInt(2, posting.getKey());
            insert.setBytes(3, posting.getValue().toByteArray());
            insert.addBatch();
        }
        insert.executeBatch();
    }

    public static long indexedUpTo(Handle handle) {
        return handle.select("SELECT last_id FROM call_blocks ORDER BY first_id DESC LIMIT 1")
                .mapTo(long.class)
                .findOne()
                .orElse(-1L);
    }

    public static byte[] encode(long[] ids) {
        ByteBuffer bytes = ByteBuffer.allocate(ids.length * Long.BYTES);
        bytes.asLongBuffer().put(ids);
        return bytes.array();
    }

    public static long[] ids(byte[] encoded) {
        long[] ids = new long[encoded.length / Long.BYTES];
        ByteBuffer.wrap(encoded).asLongBuffer().get(ids);
        return ids;
    }

    /** False if the filter is about time alone. */
    boolean helps() {
        return !conditions.isEmpty();
    }

    /** Offers the ids that may match, from below {@code end} down to {@code first}, while more are wanted. */
    void search(long first, long end, Predicate<List<Long>> wantsMore) {
        for (List<Long> blocks = blocksBefore(first, end);
                !blocks.isEmpty();
                blocks = blocksBefore(first, blocks.get(blocks.size() - 1))) {
            Map<Long, List<Posting>> postings =
                    postings(blocks).stream().collect(Collectors.groupingBy(Posting::block));
            for (long block : blocks) {
                if (!matches(postings.getOrDefault(block, List.of())).isEmpty()
                        && !wantsMore.test(candidates(block, first, end))) {
                    return;
                }
            }
        }
    }

    /** Reads the bitmaps again with the ids, in one statement, since the job may have rewritten both. */
    private List<Long> candidates(long block, long first, long end) {
        List<byte[]> encoded = new ArrayList<>();
        BitSet matches = matches(database.run(handle -> handle.createQuery("""
                        SELECT term, members, ids FROM call_terms JOIN call_blocks USING (first_id)
                        WHERE first_id = :block AND term IN (<terms>)
                        """)
                .bind("block", block)
                .bindList("terms", wantedTerms())
                .map((row, context) -> {
                    encoded.add(row.getBytes(3));
                    return new Posting(block, row.getInt(1), BitSet.valueOf(row.getBytes(2)));
                })
                .list()));
        long[] ids = encoded.isEmpty() ? new long[0] : ids(encoded.get(0));
        return matches.stream()
                .mapToObj(position -> ids[position])
                .filter(id -> id >= first && id < end)
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    private BitSet matches(List<Posting> postings) {
        BitSet all = null;
        for (Set<Integer> condition : conditions) {
            BitSet any = new BitSet();
            postings.stream()
                    .filter(posting -> condition.contains(posting.term))
                    .forEach(posting -> any.or(posting.members));
            if (all != null) {
                any.and(all);
            }
            all = any;
        }
        return requireNonNull(all);
    }

    private List<Long> blocksBefore(long first, long end) {
        return database.run(handle -> handle.select(
                        "SELECT first_id FROM call_blocks WHERE first_id < ? AND last_id >= ? ORDER BY first_id DESC LIMIT ?",
                        end,
                        first,
                        BLOCKS_AT_ONCE)
                .mapTo(long.class)
                .list());
    }

    private List<Posting> postings(List<Long> blocks) {
        return database.run(handle -> handle.createQuery(
                        "SELECT first_id, term, members FROM call_terms WHERE first_id IN (<blocks>) AND term IN (<terms>)")
                .bindList("blocks", blocks)
                .bindList("terms", wantedTerms())
                .map((row, context) -> new Posting(row.getLong(1), row.getInt(2), BitSet.valueOf(row.getBytes(3))))
                .list());
    }

    private List<Integer> wantedTerms() {
        return conditions.stream().flatMap(Set::stream).toList();
    }

    private void require(String field, @Nullable String value) {
        if (value != null) {
            conditions.add(Set.of(term(field, value)));
        }
    }

    /** Three slices of a hash, of 64 values each. With a term for each caller, a crowd would need a bitmap for each call. */
    private static List<Integer> callerTerms(String caller) {
        int hash = caller.hashCode() * 0x9e3779b1;
        return List.of(hash >>> 26, 64 + (hash >>> 20 & 63), 128 + (hash >>> 14 & 63));
    }

    private static int term(String field, String value) {
        return 31 * field.hashCode() + value.hashCode();
    }
}
