package dev.sluice.admin.console.approvals;

import dev.sluice.admin.console.Words;
import dev.sluice.core.problem.Visible;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A text laid out so that no part of it can escape a reader. Lines are numbered, which tells a line break from a wrap.
 * A hidden character, or blank space wide enough to push the rest out of sight, gives way to a mark.
 */
public record Literal(List<Line> lines, int lineCount) {
    private static final int MOST_BLANK_LINES = 2;
    private static final int WIDEST_GAP = 32;
    private static final int TAB_WIDTH = 4;

    public record Line(int number, List<Piece> pieces) {}

    /** A mark is our word for what stood there. It is styled apart, so the text cannot imitate one. */
    public record Piece(String text, boolean isMark) {}

    static Literal of(String text) {
        String[] written = text.split("\r?\n", -1);
        List<Line> lines = new ArrayList<>();
        int at = 0;
        while (at < written.length) {
            int blank = 0;
            while (at + blank < written.length && gapEnd(written[at + blank], 0) == written[at + blank].length()) {
                blank++;
            }
            boolean folded = blank > MOST_BLANK_LINES;
            lines.add(new Line(at + 1, folded ? List.of(count(blank, "blank line")) : pieces(written[at])));
            at += folded ? blank : 1;
        }
        return new Literal(lines, written.length);
    }

    public boolean hasMarks() {
        return lines.stream().flatMap(line -> line.pieces.stream()).anyMatch(Piece::isMark);
    }

    private static List<Piece> pieces(String line) {
        List<Piece> pieces = new ArrayList<>();
        int plainFrom = 0;
        int at = 0;
        while (at < line.length()) {
            int end = Math.max(gapEnd(line, at), line.offsetByCodePoints(at, 1));
            Piece mark = markFor(line.substring(at, end));
            if (mark != null) {
                pieces.add(new Piece(line.substring(plainFrom, at), false));
                pieces.add(mark);
                plainFrom = end;
            }
            at = end;
        }
        pieces.add(new Piece(line.substring(plainFrom), false));
        return pieces;
    }

    /** For one character, or one run of spaces and tabs. */
    private static @Nullable Piece markFor(String part) {
        if (part.chars().map(character -> character == '\t' ? TAB_WIDTH : 1).sum() > WIDEST_GAP) {
            return count(part.length(), "blank");
        }
        String shown = Visible.of(part);
        return shown.equals(part) ? null : new Piece(shown, true);
    }

    private static int gapEnd(String line, int from) {
        int end = from;
        while (end < line.length() && (line.charAt(end) == ' ' || line.charAt(end) == '\t')) {
            end++;
        }
        return end;
    }

    private static Piece count(int number, String noun) {
        return new Piece("[" + Words.count(number, noun) + "]", true);
    }
}
