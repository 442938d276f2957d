package dev.sluice.sandbox.http;

import org.jspecify.annotations.Nullable;

/** A failure staged for the next few requests. */
public final class Faults<T> {
    private @Nullable T fault;
    private int remaining;

    /** Replaces whatever was staged; zero times clears it. */
    public synchronized void stage(int times, T fault) {
        this.fault = fault;
        remaining = times;
    }

    public synchronized @Nullable T next() {
        if (remaining <= 0) {
            return null;
        }
        remaining--;
        return fault;
    }
}
