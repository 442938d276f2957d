package dev.sluice.core.usage;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Optional;

/**
 * A histogram that merges without loss. Each doubling has 16 bins, so the middle of a bin is within 3.2% of all that
 * it holds.
 */
public final class Durations {
    private static final int PRECISION_BITS = 4;
    private static final int COUNT_BITS = 48;
    private static final long COUNT_MASK = (1L << COUNT_BITS) - 1;

    /** The bins that are in use, in order: each its number above its count. */
    private long[] bins = {};

    private int size;

    public void add(long micros) {
        int shift = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(micros) - PRECISION_BITS);
        long number = ((long) shift << PRECISION_BITS) + (micros >> shift);
        merge(number << COUNT_BITS | 1);
    }

    public void add(Durations other) {
        for (int i = 0; i < other.size; i++) {
            merge(other.bins[i]);
        }
    }

    /** The least duration that this many percent do not exceed. Empty if there are none. */
    public Optional<Duration> percentile(int percent) {
        long count = Arrays.stream(bins, 0, size).map(bin -> bin & COUNT_MASK).sum();
        long wanted = (count * percent + 99) / 100;
        for (int i = 0; i < size; i++) {
            wanted -= bins[i] & COUNT_MASK;
            if (wanted <= 0) {
                return Optional.of(Duration.of(middle(bins[i] >> COUNT_BITS), ChronoUnit.MICROS));
            }
        }
        return Optional.empty();
    }

    public byte[] encode() {
        ByteBuffer bytes = ByteBuffer.allocate(size * Long.BYTES);
        bytes.asLongBuffer().put(bins, 0, size);
        return bytes.array();
    }

    public void addEncoded(byte[] encoded) {
        for (ByteBuffer bytes = ByteBuffer.wrap(encoded); bytes.hasRemaining(); ) {
            merge(bytes.getLong());
        }
    }

    private void merge(long bin) {
        // No bin has a count of zero, so the search misses, and stops where this one belongs.
        int at = -Arrays.binarySearch(bins, 0, size, bin & ~COUNT_MASK) - 1;
        if (at < size && bins[at] >> COUNT_BITS == bin >> COUNT_BITS) {
            bins[at] += bin & COUNT_MASK;
            return;
        }
        if (size == bins.length) {
            bins = Arrays.copyOf(bins, 2 * size + 2);
        }
        System.arraycopy(bins, at, bins, at + 1, size++ - at);
        bins[at] = bin;
    }

    private static long middle(long number) {
        long shift = Math.max(0, (number >> PRECISION_BITS) - 1);
        return ((number - (shift << PRECISION_BITS)) << shift) + (1L << shift) / 2;
    }
}
