package dev.sluice.core.log;

/** Reads what {@link Claim}s have counted, outside any admission. Blocks. */
public interface Tallies {
    long[] read(String key);

    /** Throws what the claim would be refused with now, and changes nothing. */
    void rehearse(Claim claim);
}
