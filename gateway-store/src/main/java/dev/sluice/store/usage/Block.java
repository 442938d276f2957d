package dev.sluice.store.usage;

import dev.sluice.store.log.CallIndex;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of the log as it was last counted.
 *
 * @param digest of its endings, which changes when one is added, replaced or repeated
 * @param counts for each id, how many calls were counted: none while it runs, or {@link #PRESUMED_LOST}
 */
@SuppressWarnings("ArrayRecordComponent") // blocks are never compared
record Block(long first, long last, String digest, long changedAt, long[] ids, int[] counts) {
    static final int SIZE = 4096;

    /** Counted once as unknown, which a replica that was only cut off will put right. */
    static final int PRESUMED_LOST = -1;

    private static final Duration SOON = Duration.ofSeconds(5);
    private static final Duration SETTLED_AFTER = Duration.ofDays(1);
    private static final int BACKOFF = 8;

    static Block startingAt(long first) {
        return new Block(first, first - 1, "", 0, new long[0], new int[0]);
    }

    static Block read(ResultSet row) throws SQLException {
        long[] ids = CallIndex.ids(row.getBytes("ids"));
        int[] counts = new int[ids.length];
        ByteBuffer.wrap(row.getBytes("counts")).asIntBuffer().get(counts);
        return new Block(
                row.getLong("first_id"),
                row.getLong("last_id"),
                row.getString("digest"),
                row.getLong("changed_at"),
                ids,
                counts);
    }

    int counted(long id) {
        int position = Arrays.binarySearch(ids, id);
        return position < 0 ? 0 : counts[position];
    }

    /** Soon while a call in it may yet end, then ever more seldom, and null once it has long been still. */
    @Nullable
    Long nextCheck(Instant now) {
        long still = now.toEpochMilli() - changedAt;
        if (IntStream.of(counts).anyMatch(count -> count == 0)) {
            return now.toEpochMilli();
        }
        return still > SETTLED_AFTER.toMillis()
                ? null
                : now.toEpochMilli() + Math.max(SOON.toMillis(), still * BACKOFF);
    }

    byte[] encodedCounts() {
        ByteBuffer bytes = ByteBuffer.allocate(counts.length * Integer.BYTES);
        bytes.asIntBuffer().put(counts);
        return bytes.array();
    }
}
