package dev.sluice.store.log;

import java.time.Instant;
import java.time.InstantSource;

/**
 * Ids that rise with time: 42 bits of milliseconds, 13 of sequence, and 8 for the slot of the process. If the clock
 * steps back, they count on from where they were until it has caught up.
 */
public final class CallIds {
    static final int LAST_SLOT = 255;

    private static final int SLOT_BITS = 8;
    private static final int TIME_SHIFT = 21;
    private static final Instant END_OF_TIME = time(Long.MAX_VALUE);

    private final InstantSource clock;
    private long last;

    CallIds(InstantSource clock) {
        this.clock = clock;
    }

    /** From now on, ids carry this slot and come after {@code highest}. */
    synchronized void resume(int slot, long highest) {
        last = (Math.max(last, highest) & ~LAST_SLOT) | slot;
    }

    synchronized long next() {
        last = Math.max(last + (1 << SLOT_BITS), (clock.millis() << TIME_SHIFT) | (last & LAST_SLOT));
        return last;
    }

    public static Instant time(long id) {
        return Instant.ofEpochMilli(id >> TIME_SHIFT);
    }

    /** The lowest id whose time is not before that instant. */
    public static long firstAt(Instant instant) {
        if (instant.isBefore(Instant.EPOCH)) {
            return 0;
        }
        return instant.isAfter(END_OF_TIME)
                ? Long.MAX_VALUE
                : instant.plusNanos(999_999).toEpochMilli() << TIME_SHIFT;
    }
}
