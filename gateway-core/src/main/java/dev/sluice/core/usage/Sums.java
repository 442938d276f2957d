package dev.sluice.core.usage;

/** What some calls add up to. Bytes and credits are estimates. */
public final class Sums {
    public final Durations durations = new Durations();
    public final Costliest costliest = new Costliest();

    private long calls;
    private double bytes;
    private long nanocredits;

    /** Bytes are not whole numbers here, because a few absurd plans would overflow one. */
    public Sums add(long moreCalls, double moreBytes, long moreNanocredits) {
        calls += moreCalls;
        bytes += moreBytes;
        nanocredits += moreNanocredits;
        return this;
    }

    /** Leaves out the durations and the costliest calls. */
    public Sums addFigures(Sums other) {
        return add(other.calls, other.bytes, other.nanocredits);
    }

    public Sums add(Sums other) {
        durations.add(other.durations);
        costliest.add(other.costliest);
        return addFigures(other);
    }

    public long calls() {
        return calls;
    }

    public double bytes() {
        return bytes;
    }

    public long nanocredits() {
        return nanocredits;
    }

    public double credits() {
        return nanocredits / 1e9;
    }
}
