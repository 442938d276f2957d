package dev.sluice.policy.detect;

/**
 * Where a value lies in a {@link FlatText}.
 *
 * @param isBare whether it is known to be a whole JSON value outside quotes
 */
record Finding(String kind, int start, int end, boolean isBare) {
    Finding(String kind, int start, int end) {
        this(kind, start, end, false);
    }
}
