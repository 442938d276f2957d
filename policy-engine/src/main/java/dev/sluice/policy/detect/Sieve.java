package dev.sluice.policy.detect;

import java.util.BitSet;
import java.util.List;

/**
 * The one pass over a text, which looks for the {@link Clue}s of all built-in detectors at once.
 *
 * <p>It is the shift-or algorithm. Each byte of each clue has a bit of the state, which is clear while the text ends
 * with the clue up to that byte. Reading a byte shifts the state and sets the bits that the byte does not fit. Spare
 * bits after each clue carry a match along, so that several bytes are read in one step and one test serves them all.
 * The clues and their spare bits must fit in a {@code long}.
 */
final class Sieve {
    private static final int STEP = 3;

    /** For each value of a byte, the bits that it does not fit. */
    private static final long[] MISFITS = new long[256];

    /** For each bit, how far before the last byte read its clue's anchor lies. */
    private static final int[] ANCHORS = new int[Long.SIZE];

    /** The bits that are clear when a clue has ended within the last step. */
    private static final long SHAPE_ENDS = lay(Shapes.CLUES, 0);

    private static final long ENDS = SHAPE_ENDS | lay(Secrets.CLUES, Long.SIZE - Long.numberOfLeadingZeros(SHAPE_ENDS));

    final BitSet shapes;
    final BitSet secrets;

    Sieve(FlatText text) {
        shapes = new BitSet(text.length);
        secrets = new BitSet(text.length);
        byte[] bytes = text.bytes;
        int length = text.length;
        long state = step(-1, 0, 0, 0);
        for (int i = 0; i < length; i += STEP) {
            state = step(state, bytes[i], bytes[i + 1], bytes[i + 2]);
            if ((state & ENDS) != ENDS) {
                note(~state & ENDS, i + STEP - 1);
            }
        }
    }

    private static long step(long state, int first, int second, int third) {
        long misfits = MISFITS[first & 0xff] << 2 | MISFITS[second & 0xff] << 1 | MISFITS[third & 0xff];
        return (state & ~ENDS) << STEP | misfits;
    }

    private void note(long ended, int lastRead) {
        for (long rest = ended; rest != 0; rest &= rest - 1) {
            int bit = Long.numberOfTrailingZeros(rest);
            ((SHAPE_ENDS >>> bit & 1) != 0 ? shapes : secrets).set(lastRead - ANCHORS[bit]);
        }
    }

    /** Gives the clues their bits, from {@code firstBit} up, and answers with those where they end. */
    private static long lay(List<Clue> clues, int firstBit) {
        long ends = 0;
        int first = firstBit;
        for (Clue clue : clues) {
            int size = clue.bytes().size();
            for (int i = 0; i < size; i++) {
                for (int c = 0; c < MISFITS.length; c++) {
                    MISFITS[c] |= clue.bytes().get(i).test(c) ? 0 : 1L << (first + i);
                }
            }
            for (int i = size - 1; i < size - 1 + STEP; i++) {
                ANCHORS[first + i] = i - clue.anchor();
                ends |= 1L << (first + i);
            }
            first += size - 1 + STEP;
        }
        return ends;
    }
}
