package dev.sluice.snowflake.sql;

import dev.sluice.core.sql.DottedNames;
import java.util.ArrayList;
import java.util.List;

/**
 * A token, or a pair of brackets with all that is between them.
 *
 * @param text a name as Snowflake resolves it, or a string as it is spelled
 */
record Node(Token token, Keyword keyword, String text, List<Node> children) {
    static final Node NOTHING = new Node(Token.END, Keyword.NONE, "", List.of());

    /** The walk recurses, so it has a limit of its own, whatever {@code max.sql_depth} allows. */
    private static final int DEEPEST = 200;

    /** Reads to the end of the statement, or of the brackets that the lexer is in. */
    static List<Node> read(Lexer lexer) {
        if (lexer.depth() > DEEPEST) {
            throw new Unreadable("its brackets nest more than " + DEEPEST + " deep");
        }
        List<Node> nodes = new ArrayList<>();
        for (Token token = lexer.next(); token != Token.CLOSE && !token.endsStatement(); token = lexer.next()) {
            if ((token == Token.NUMBER || token == Token.POSITION) && lexer.touchesWord()) {
                throw new Unreadable("a number in it runs into a word with no space between");
            }
            String text =
                    token.isName() ? DottedNames.resolve(lexer.text()) : token == Token.STRING ? lexer.text() : "";
            nodes.add(new Node(token, lexer.keyword(), text, token.opens() ? read(lexer) : List.of()));
        }
        return nodes;
    }

    boolean is(Token kind) {
        return token == kind;
    }

    boolean is(Keyword word) {
        return keyword == word;
    }

    Node child(int index) {
        return index < children.size() ? children.get(index) : NOTHING;
    }

    boolean holdsQuery() {
        return is(Token.OPEN)
                && (child(0).keyword.startsQuery() || child(0).is(Token.OPEN) || child(0).is(Keyword.VALUES));
    }
}
