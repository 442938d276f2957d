package dev.sluice.snowflake.sql;

import dev.sluice.core.sql.DottedNames;
import dev.sluice.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place in a run of nodes. Past either end lies {@link Node#NOTHING}. */
final class Cursor {
    private final List<Node> nodes;
    private int at;

    Cursor(List<Node> nodes) {
        this.nodes = nodes;
    }

    boolean hasNext() {
        return at < nodes.size();
    }

    Node peek() {
        return peek(0);
    }

    /** The node that {@link #next} last gave is at -1. */
    Node peek(int offset) {
        int index = at + offset;
        return index >= 0 && index < nodes.size() ? nodes.get(index) : Node.NOTHING;
    }

    Node next() {
        at++;
        return peek(-1);
    }

    boolean accept(Keyword keyword) {
        return peek().is(keyword) && accept(Token.WORD);
    }

    boolean accept(Token token) {
        boolean found = peek().is(token);
        if (found) {
            at++;
        }
        return found;
    }

    /** Reads the dotted name that starts here. Null if it is not one of one to three parts. */
    @Nullable
    TableName name() {
        List<String> parts = new ArrayList<>();
        do {
            if (parts.size() == 1 && accept(Token.DOT)) {
                parts.add(DottedNames.DEFAULT_SCHEMA);
            }
            if (!peek().token().isName() || parts.size() == 3) {
                return null;
            }
            parts.add(next().text());
        } while (accept(Token.DOT));
        return new TableName(List.copyOf(parts));
    }
}
