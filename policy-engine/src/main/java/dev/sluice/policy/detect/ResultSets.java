package dev.sluice.policy.detect;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cells of named columns in Snowflake's result sets and search results. Rows come before their column names,
 * so cells are noted first and judged when the set ends. A cell whose name was lost to a cut counts as found.
 */
final class ResultSets {
    private static final String KIND = "column";

    private final Columns columns;
    private final List<Finding> found;

    private record Cell(int column, Finding finding) {}

    /** An object that may turn out to be a result set. */
    private static final class Candidate {
        final int level;
        final List<Cell> cells = new ArrayList<>();
        final List<Boolean> named = new ArrayList<>();
        boolean isResultSet;

        Candidate(int level) {
            this.level = level;
        }
    }

    ResultSets(Columns columns, List<Finding> found) {
        this.columns = columns;
        this.found = found;
    }

    void find(Tokens tokens) {
        Deque<Candidate> open = new ArrayDeque<>();
        while (tokens.next()) {
            while (!open.isEmpty() && tokens.level < open.element().level) {
                judge(open.pop());
            }
            if (tokens.kind == Tokens.Kind.STRING) {
                find(tokens.inside());
            } else if (tokens.isKey("result_set") && tokens.valueStartsWith("{") && tokens.next()) {
                candidate(open, tokens.level).isResultSet = true;
            } else if (tokens.isKey("data") && tokens.valueStartsWith("[[")) {
                readRows(tokens, candidate(open, tokens.level));
            } else if (tokens.isKey("resultSetMetaData") && tokens.valueStartsWith("{")) {
                readNames(tokens, candidate(open, tokens.level));
            } else if (tokens.isKey("results") && tokens.valueStartsWith("[{")) {
                readRecords(tokens);
            }
        }
        for (Candidate cutOff : open) {
            cutOff.isResultSet = true;
            judge(cutOff);
        }
    }

    private static Candidate candidate(Deque<Candidate> open, int level) {
        if (open.isEmpty() || open.element().level != level) {
            open.push(new Candidate(level));
        }
        return open.element();
    }

    private void readRows(Tokens tokens, Candidate set) {
        int rows = tokens.level + 1;
        while (tokens.nextWithin(rows)) {
            for (int column = 0; tokens.level > rows && tokens.nextWithin(rows + 1); column++) {
                Finding cell = cell(tokens);
                if (cell != null) {
                    set.cells.add(new Cell(column, cell));
                }
            }
        }
    }

    private void readNames(Tokens tokens, Candidate set) {
        set.isResultSet = true;
        int metadata = tokens.level + 1;
        boolean inRowType = false;
        while (tokens.nextWithin(metadata)) {
            if (tokens.kind == Tokens.Kind.KEY && tokens.level == metadata) {
                inRowType = tokens.is("rowType");
            } else if (inRowType && tokens.level == metadata + 2) {
                if (tokens.kind == Tokens.Kind.OPEN) {
                    set.named.add(true);
                } else if (tokens.isKey("name") && tokens.valueStartsWith("\"") && tokens.next() && !tokens.isCut()) {
                    set.named.set(set.named.size() - 1, columns.include(tokens.string()));
                }
            }
        }
    }

    /** Cortex Search gives each row as an object. */
    private void readRecords(Tokens tokens) {
        int records = tokens.level + 1;
        while (tokens.nextWithin(records)) {
            if (tokens.kind == Tokens.Kind.KEY && columns.include(tokens.string()) && tokens.next()) {
                Optional.ofNullable(cell(tokens)).ifPresent(found::add);
            }
        }
    }

    /** Reads the value that starts at the current token. Null if there is nothing in it to hide. */
    private @Nullable Finding cell(Tokens tokens) {
        int start = tokens.start;
        boolean isBare = tokens.kind == Tokens.Kind.BARE || tokens.kind == Tokens.Kind.OPEN;
        if (tokens.kind == Tokens.Kind.CLOSE || tokens.end == start || (isBare && tokens.is("null"))) {
            return null;
        }
        if (!isBare && tokens.text.at(start) == '{') {
            find(tokens.inside());
        }
        tokens.skipValue();
        return new Finding(KIND, start, tokens.end, isBare);
    }

    private void judge(Candidate set) {
        for (Cell cell : set.cells) {
            if (set.isResultSet && (cell.column >= set.named.size() || set.named.get(cell.column))) {
                found.add(cell.finding);
            }
        }
    }
}
