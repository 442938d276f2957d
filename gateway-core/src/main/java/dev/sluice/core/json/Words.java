package dev.sluice.core.json;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Eight bytes at a time, as a {@code long} whose lowest byte comes first. A test answers with <em>flags</em>: the high
 * bit of each byte that passes.
 */
public final class Words {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f * EACH;
    private static final long HIGH_BITS = ~LOW_BITS;

    private Words() {}

    public static long get(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void set(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
    }

    public static long equalTo(long word, char ascii) {
        return ~(unlike(word & LOW_BITS, ascii) | word) & HIGH_BITS;
    }

    /**
     * Flags the first byte, and maybe more, that is not printable ASCII or that breaks the pair {@code \"}.
     *
     * @param before the word that starts one byte sooner, with a byte of ASCII
     */
    static long unusualInString(long word, long before) {
        long printable = (word + (0x80 - ' ') * EACH) & ~word;
        return (~printable | (unlike(word, '"') ^ unlike(before, '\\'))) & HIGH_BITS;
    }

    /** For a word of ASCII. Adding 0x7f to a byte carries into its high bit unless it is zero; other bits are noise. */
    private static long unlike(long word, char ascii) {
        return (word ^ (ascii * EACH)) + LOW_BITS;
    }

    /** Flags the bytes that follow a flagged one, in this word or at the end of the word before. */
    public static long following(long flags, long flagsBefore) {
        return flags << 8 | flagsBefore >>> 56;
    }

    /** The eight flags side by side in the lowest byte. The multiplication shifts each to its place at once. */
    public static long packed(long flags) {
        return (flags * 0x0002040810204081L) >>> 56;
    }
}
