package dev.sluice.policy.detect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.json.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * A JSON value with the escapes of every depth undone at once, and the way back to the bytes it came from.
 *
 * <p>JSON in a string of JSON doubles each backslash, so a run of backslashes and the escape after it stand for one
 * character, whatever the depth. For a quote the run also tells the depth: it is the number of trailing ones in the
 * run's length, written in binary (0, 1, 3, 7). That is all that masking needs to know of the structure, and it holds
 * for a document that is cut off or sits in prose, which no parser would read. Replacing whole characters of the flat
 * text never splits an escape, so every level stays valid.
 *
 * <p>Each quote and escape leaves a <em>mark</em>: where it is, where it ended in the source, and how many strings are
 * open after it.
 */
final class FlatText {
    /** Stands in for what must not be searched. UTF-8 never has this byte. */
    static final byte BLANK = (byte) 0xff;

    private static final byte ESCAPE = 0x1b;
    private static final int LONGEST_RUN = 1 << 24;

    /** One bit of a {@code long} for each byte. */
    private static final int BLOCK = Long.SIZE;

    /** Both arrays end in zeros, so that whole words and blocks can be read and written without a special last one. */
    private static final int PADDING = BLOCK;

    final byte[] source;
    final int sourceLength;
    final byte[] bytes;
    int length;

    private int[] positions = new int[64];
    private int[] sourceEnds = new int[64];
    private byte[] depths = new byte[64];
    private int marks;
    private int depth;
    private char lastUnit;
    private boolean hasTerminalCodes;

    FlatText(RawJson json) {
        sourceLength = json.length();
        source = new byte[sourceLength + PADDING];
        json.writeTo(ByteBuffer.wrap(source)::put);
        bytes = new byte[source.length];
        mark(-1, 0);
        flatten(source, bytes);
        if (hasTerminalCodes) {
            partColoursFromText();
        }
    }

    /** A terminal's colour code ends in a letter, which would make the value after it look like the rest of a word. */
    private void partColoursFromText() {
        for (int i = 0; i < length; i++) {
            if (bytes[i] == ESCAPE && bytes[i + 1] == '[') {
                int end = i + 2;
                while (Ascii.isDigit(bytes[end]) || bytes[end] == ';') {
                    end++;
                }
                bytes[end] = bytes[end] == 'm' ? ESCAPE : bytes[end];
            }
        }
    }

    private void flatten(byte[] in, byte[] out) {
        int read = 0;
        int written = 0;
        for (int block = 0; block < sourceLength; block += BLOCK) {
            for (long stops = stops(in, block); stops != 0; stops &= stops - 1) {
                int stop = block + Long.numberOfTrailingZeros(stops);
                if (stop < read) {
                    continue;
                }
                copy(in, read, out, written, stop - read);
                length = written + stop - read;
                read = readStop(stop);
                written = length;
                mark(written - 1, read);
            }
        }
        copy(in, read, out, written, sourceLength - read);
        length = written + sourceLength - read;
        Arrays.fill(out, length, length + PADDING, (byte) 0);
    }

    /** A bit for each backslash and bare quote. Found ahead of time, no stop has to wait for the one before it. */
    private static long stops(byte[] source, int block) {
        long stops = 0;
        long backslashesBefore = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            long word = Words.get(source, block + i);
            long backslashes = Words.equalTo(word, '\\');
            long bareQuotes = Words.equalTo(word, '"') & ~Words.following(backslashes, backslashesBefore);
            stops |= Words.packed(backslashes | bareQuotes) << i;
            backslashesBefore = backslashes;
        }
        return stops;
    }

    /** Most stretches are short, and it is quicker to copy too much than to ask how short. */
    private static void copy(byte[] in, int from, byte[] out, int to, int count) {
        Words.set(out, to, Words.get(in, from));
        Words.set(out, to + Long.BYTES, Words.get(in, from + Long.BYTES));
        if (count > 2 * Long.BYTES) {
            System.arraycopy(in, from, out, to, count);
        }
    }

    /** Reads a quote or an escape, and gives where it ends. */
    private int readStop(int at) {
        if (source[at] == '"') {
            quote(0);
            return at + 1;
        }
        if (source[at + 1] == '"') {
            quote(1);
            return at + 2;
        }
        return unescape(at + 1);
    }

    /** Reads on from the first backslash of a run, and gives where the escape ends. */
    private int unescape(int from) {
        int run = 1;
        for (int i = from; ; ) {
            int unit = source[i] == 'u' ? hex(i + 1) : -1;
            if (source[i] == '\\') {
                run++;
                i++;
            } else if (unit == '\\') {
                run += run < LONGEST_RUN ? Integer.lowestOneBit(run) : 0;
                i += 5;
            } else if (unit == '"') {
                quote(run | (run - 1));
                return i + 5;
            } else if (unit >= 0) {
                append((char) unit);
                return i + 5;
            } else if (source[i] == '"') {
                quote(run);
                return i + 1;
            } else {
                int known = "nrtbf/".indexOf(source[i]);
                bytes[length++] = (byte) (known < 0 ? '\\' : "\n\r\t\b\f/".charAt(known));
                return known < 0 ? i : i + 1;
            }
        }
    }

    private int hex(int from) {
        int unit = 0;
        for (int i = from; i < from + 4; i++) {
            if (!HexFormat.isHexDigit(source[i])) {
                return -1;
            }
            unit = unit << 4 | HexFormat.fromHexDigit(source[i]);
        }
        return unit;
    }

    private void append(char unit) {
        String character = String.valueOf(unit);
        if (Character.isSurrogatePair(lastUnit, unit) && positions[marks - 1] == length - 1 && at(length - 1) == '?') {
            // The first half was written as a lone surrogate is.
            character = lastUnit + character;
            marks--;
            length--;
        }
        lastUnit = unit;
        hasTerminalCodes |= unit == ESCAPE;
        for (byte b : character.getBytes(UTF_8)) {
            bytes[length++] = b;
        }
    }

    private void quote(int backslashes) {
        int level = Integer.numberOfTrailingZeros(~backslashes);
        depth = depth > level ? level : level + 1;
        bytes[length++] = '"';
    }

    private void mark(int position, int sourceEnd) {
        if (marks == positions.length) {
            int room = Math.max(marks * 2, source.length / 7);
            positions = Arrays.copyOf(positions, room);
            sourceEnds = Arrays.copyOf(sourceEnds, room);
            depths = Arrays.copyOf(depths, room);
        }
        positions[marks] = position;
        sourceEnds[marks] = sourceEnd;
        depths[marks++] = (byte) depth;
    }

    /** Zero outside the text. */
    int at(int position) {
        return position >= 0 && position < length ? bytes[position] & 0xff : 0;
    }

    String string(int start, int end) {
        return new String(bytes, start, end - start, UTF_8);
    }

    void blank(int start, int end) {
        Arrays.fill(bytes, start, end, BLANK);
    }

    /** The first position from this one that holds no white space, going by {@code step}. */
    int skipSpace(int position, int step) {
        int i = position;
        while (Ascii.isSpace(at(i))) {
            i += step;
        }
        return i;
    }

    /** The last mark before a position. */
    int markBefore(int position) {
        int found = Arrays.binarySearch(positions, 0, marks, position);
        return found >= 0 ? found - 1 : -found - 2;
    }

    /** The same, for a reader that moves forward and knows an earlier mark. */
    int markBefore(int position, int earlier) {
        int mark = earlier;
        while (mark + 1 < marks && positions[mark + 1] < position) {
            mark++;
        }
        return mark;
    }

    int depthAfter(int mark) {
        return depths[mark];
    }

    int sourceOffset(int position, int markBefore) {
        return sourceEnds[markBefore] + position - positions[markBefore] - 1;
    }

    /** The first quote after a mark that leaves fewer than {@code open} strings open, or {@code limit} if sooner. */
    int closingQuote(int after, int open, int limit) {
        for (int mark = after + 1; mark < marks && positions[mark] < limit; mark++) {
            if (depths[mark] < open) {
                return positions[mark];
            }
        }
        return limit;
    }

    /** Whether a string ends here only because the one around it does. */
    boolean isCutAt(int position) {
        if (at(position) != '"') {
            return false;
        }
        int mark = markBefore(position);
        return depths[mark] - depths[mark + 1] > 1;
    }

    /** Whether a stretch with no quote in it is what JSON has between its strings, and not prose. */
    boolean isStructure(int start, int end) {
        for (int i = start; i < end; i++) {
            int c = bytes[i];
            boolean isLiteral = c == BLANK || Ascii.isInNumber(c) || "truefalsn".indexOf(c) >= 0;
            if (!isLiteral && !Ascii.isPunctuation(c) && !Ascii.isSpace(c)) {
                return false;
            }
        }
        return Ascii.isPunctuation(at(skipSpace(start, 1)));
    }
}
