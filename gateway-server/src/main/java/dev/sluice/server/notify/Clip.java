package dev.sluice.server.notify;

import dev.sluice.core.problem.Visible;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The start of an untrusted text. It can be read only through {@link #show} and {@link #line}, which hide nothing and
 * never cut in silence.
 *
 * @param length of the whole text, in code points
 */
record Clip(String start, int length) {
    /** For a place where no character has a meaning of its own. */
    static final Pattern NO_SYNTAX = Pattern.compile("(?!)");

    private static final int ROOM_FOR_MARK = cutMark(Integer.MAX_VALUE).length();

    static Clip of(String text, int kept) {
        int length = text.codePointCount(0, text.length());
        // UTF-8, in which this is stored, has no form for half a surrogate pair.
        StringBuilder start = new StringBuilder();
        text.codePoints()
                .limit(kept)
                .forEach(point ->
                        start.appendCodePoint(Character.getType(point) == Character.SURROGATE ? 0xFFFD : point));
        return new Clip(start.toString(), length);
    }

    boolean hasText() {
        return length > 0;
    }

    /**
     * At most {@code room} characters, the mark of a cut included.
     *
     * @param syntax matches where the channel would act on the text; the character there is shown by its code
     */
    String show(int room, Pattern syntax) {
        Matcher active = syntax.matcher(start);
        StringBuilder shown = new StringBuilder();
        int count = 0;
        int countAtCut = 0;
        int endAtCut = 0;
        for (int i = 0; i < start.length() && shown.length() <= room; i = start.offsetByCodePoints(i, 1)) {
            shown.append(
                    active.region(i, start.length()).lookingAt()
                            ? Visible.code(start.codePointAt(i))
                            : Visible.at(start, i));
            count++;
            if (shown.length() <= room - ROOM_FOR_MARK) {
                countAtCut = count;
                endAtCut = shown.length();
            }
        }
        return count == length && shown.length() <= room
                ? shown.toString()
                : shown.substring(0, endAtCut) + cutMark(length - countAtCut);
    }

    /** On one line, so that it cannot pose as a further fact or header. */
    String line(int room, Pattern syntax) {
        return show(room, Pattern.compile("[\r\n]|" + syntax.pattern()));
    }

    private static String cutMark(int missing) {
        return "… [cut: " + missing + " more characters not shown]";
    }
}
