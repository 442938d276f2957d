package dev.sluice.store.usage;

import dev.sluice.core.config.Values;
import dev.sluice.core.log.Decision;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.usage.Costliest;
import dev.sluice.core.usage.Sums;
import dev.sluice.store.database.Session;
import dev.sluice.store.log.CallIds;
import dev.sluice.store.log.CallIndex;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One reading of a block. It adds what has changed since the last one, and makes the block's part of the index. */
final class Reading {
    /** The database groups the text and strings the numbers together, since each value fetched has its price. */
    private static final String SELECT = """
            SELECT server, tool, caller_id, caller, teams, coalesce(outcome, 'running'), decision, coalesce(tables_read, ''),
                   string_agg(concat_ws(' ', calls.id - ?, coalesce(duration_micros, 0), coalesce(repeats, 0),
                                        coalesce(bytes, 0), coalesce(nanocredits, 0)), ' ')
            FROM calls LEFT JOIN endings ON endings.id = calls.id
            WHERE calls.id BETWEEN ? AND ?
            GROUP BY 4, 2, 6, 8, 1, 3, 5, 7
            """;

    private static final String RUNNING = Values.label(Outcome.RUNNING);
    private static final String UNKNOWN = Values.label(Outcome.OUTCOME_UNKNOWN);
    private static final Set<String> NEVER_SENT =
            Set.of(Values.label(Outcome.UNAVAILABLE), Values.label(Outcome.NOT_CONNECTED));

    final Block block;
    final Map<Integer, BitSet> index = new HashMap<>();

    private record Call(long id, long micros, long repeats, long bytes, long nanocredits) {}

    private record Group(Series series, List<Integer> terms, List<Call> calls) {}

    /** The digest must have been taken first, so that a change during the reading shows at the next check. */
    Reading(Session session, Block before, long last, String digest, Instant now, Additions additions)
            throws SQLException {
        List<Group> groups = groups(session, before.first(), last);
        long[] ids = groups.stream()
                .flatMap(group -> group.calls.stream())
                .mapToLong(Call::id)
                .sorted()
                .toArray();
        this.block = new Block(before.first(), last, digest, now.toEpochMilli(), ids, new int[ids.length]);
        groups.forEach(group -> count(group, before, additions));
    }

    private void count(Group group, Block before, Additions additions) {
        Series series = group.series;
        List<BitSet> postings = new ArrayList<>(group.terms.size());
        group.terms.forEach(term -> postings.add(index.computeIfAbsent(term, any -> new BitSet())));
        Sums sums = null;
        long minute = -1;
        for (Call call : group.calls) {
            int position = Arrays.binarySearch(block.ids(), call.id);
            int count = countOf(series, call);
            int counted = before.counted(call.id);
            for (BitSet members : postings) {
                members.set(position);
            }
            block.counts()[position] = count;
            if (count == counted) {
                continue;
            }
            Instant time = CallIds.time(call.id);
            if (counted == Block.PRESUMED_LOST) {
                additions.at(time, series.endingAs(UNKNOWN, true)).add(-1, (double) -call.bytes, 0);
                counted = 0;
            }
            if (sums == null || minute != time.getEpochSecond() / 60) {
                minute = time.getEpochSecond() / 60;
                sums = count == 0 ? null : additions.at(time, series);
            }
            if (sums != null && counted == 0) {
                addNew(sums, call, series.sent());
            } else if (sums != null) {
                sums.add(count - counted, 0, 0);
            }
        }
    }

    private static int countOf(Series series, Call call) {
        if (series.outcome().equals(RUNNING)) {
            return 0;
        }
        return call.micros == 0
                        && call.nanocredits == 0
                        && series.sent()
                        && series.outcome().equals(UNKNOWN)
                ? Block.PRESUMED_LOST
                : Math.toIntExact(1 + call.repeats);
    }

    private static void addNew(Sums sums, Call call, boolean sent) {
        sums.add(1 + call.repeats, (double) call.bytes, call.nanocredits);
        if (sent && call.micros > 0) {
            sums.durations.add(call.micros);
        }
        if (sent && (call.bytes > 0 || call.nanocredits > 0)) {
            sums.costliest.add(new Costliest.Call(call.id, call.nanocredits, call.bytes));
        }
    }

    private static List<Group> groups(Session session, long first, long last) throws SQLException {
        PreparedStatement select = session.prepared(SELECT);
        select.setLong(1, first);
        select.setLong(2, first);
        select.setLong(3, last);
        List<Group> groups = new ArrayList<>();
        try (ResultSet row = select.executeQuery()) {
            while (row.next()) {
                String tool = row.getString(2);
                String outcome = row.getString(6);
                Series series = new Series(
                        row.getString(1),
                        // Callers make these names up, and must not be able to make a series of each.
                        outcome.equals(Values.label(Outcome.UNKNOWN_TOOL)) ? "*" : tool,
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        outcome,
                        row.getString(7).equals(Values.label(Decision.ALLOWED)) && !NEVER_SENT.contains(outcome));
                groups.add(new Group(
                        series,
                        CallIndex.terms(series.user(), series.server(), tool, outcome, row.getString(8)),
                        calls(first, row.getString(9))));
            }
        }
        return groups;
    }

    private static List<Call> calls(long first, String numbers) {
        List<Call> calls = new ArrayList<>();
        long[] values = new long[5];
        for (int start = 0; start < numbers.length(); ) {
            for (int i = 0; i < values.length; i++) {
                int space = numbers.indexOf(' ', start);
                int end = space < 0 ? numbers.length() : space;
                values[i] = Long.parseLong(numbers, start, end, 10);
                start = end + 1;
            }
            calls.add(new Call(first + values[0], values[1], values[2], values[3], values[4]));
        }
        return calls;
    }
}
