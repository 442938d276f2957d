package dev.sluice.snowflake.sql;

import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.SqlFacts.Kind;

/**
 * Decides whether a text is plainly one read. The start of each statement must be of a known form, and {@link Hazards}
 * must find nothing in the rest.
 */
final class Classifier {
    private final String sql;
    private final int maxDepth;
    private final Lexer lexer;
    private final Hazards hazards;

    Classifier(String sql, int maxDepth) {
        this.sql = sql;
        this.maxDepth = maxDepth;
        lexer = new Lexer(sql);
        hazards = new Hazards(sql);
    }

    SqlFacts classify() {
        Kind kind = Kind.WRITE;
        try {
            kind = chain();
        } catch (Unreadable unreadable) {
            hazards.raise(unreadable.clause());
        }
        String concern = hazards.concern();
        return new SqlFacts(sql, concern == null ? kind : Kind.WRITE, concern, hazards.usesAi());
    }

    private Kind chain() {
        Kind kind = statement("it is %s");
        while (lexer.token() == Token.PIPE) {
            statement("it chains %s with ->>");
            kind = Kind.CHAINED_READS;
        }
        while (lexer.token() != Token.END) {
            if (!advance().endsStatement() || lexer.token() == Token.PIPE) {
                hazards.raise("it holds several statements");
            }
        }
        return kind;
    }

    /** Takes how to word a concern, given what the statement turns out to be. */
    private Kind statement(String wording) {
        // A statement's first word is judged here, before the hazards do, for the clearer message.
        lexer.next();
        boolean explained = lexer.keyword() == Keyword.EXPLAIN;
        if (explained && lexer.next() == Token.WORD && lexer.keyword() == Keyword.USING && lexer.next() == Token.WORD) {
            lexer.next();
        }
        boolean metadata = switch (lexer.keyword()) {
            case SHOW, DESC, DESCRIBE -> true;
            default -> false;
        };
        boolean query = lexer.token() == Token.OPEN || lexer.keyword().startsQuery();
        if (!metadata && !query) {
            hazards.raise((explained ? "it explains %s" : wording).formatted(found()));
        }
        inspect();
        if (query) {
            query();
        }
        while (!lexer.token().endsStatement()) {
            advance();
        }
        return metadata || explained ? Kind.METADATA : Kind.QUERY;
    }

    private void query() {
        skipOpenings();
        while (accept(Keyword.WITH)) {
            accept(Keyword.RECURSIVE);
            do {
                commonTable();
            } while (accept(Token.COMMA) && lexer.keyword() != Keyword.SELECT);
            skipOpenings();
        }
        if (lexer.keyword() != Keyword.SELECT) {
            hazards.raise("it has " + found() + " where a SELECT belongs");
        }
    }

    /** {@code name [(columns)] [AS] (query)}, or {@code name AS MODEL …}. */
    private void commonTable() {
        if (lexer.token().isName()) {
            advance();
        }
        int depth = lexer.token() == Token.OPEN ? lexer.depth() - 1 : lexer.depth();
        if (accept(Token.OPEN)) {
            boolean body = lexer.token() == Token.OPEN || lexer.keyword().startsQuery();
            leave(depth);
            if (body) {
                return;
            }
        }
        accept(Keyword.AS);
        if (lexer.token() == Token.OPEN) {
            skipOpenings();
            if (!lexer.keyword().startsQuery() && lexer.keyword() != Keyword.VALUES) {
                hazards.raise("its WITH holds " + found());
            }
            leave(depth);
        } else if (accept(Keyword.MODEL)) {
            while ((lexer.token().isName() || lexer.token() == Token.DOT) && lexer.keyword() != Keyword.SELECT) {
                advance();
            }
            if (lexer.token().opens()) {
                hazards.raise("its WITH leads to no SELECT");
            }
        } else {
            hazards.raise(
                    lexer.keyword() == Keyword.PROCEDURE ? "it defines a procedure" : "its WITH defines no query");
        }
    }

    private String found() {
        if (lexer.token() == Token.WORD) {
            return "the command " + Names.shown(lexer.text());
        }
        return lexer.token().endsStatement() ? "an empty statement" : "something other than a query";
    }

    private void skipOpenings() {
        while (lexer.token() == Token.OPEN) {
            advance();
        }
    }

    private void leave(int depth) {
        while (lexer.depth() > depth) {
            advance();
        }
        advance();
    }

    private boolean accept(Keyword keyword) {
        return lexer.keyword() == keyword && accept(Token.WORD);
    }

    private boolean accept(Token token) {
        boolean found = lexer.token() == token;
        if (found) {
            advance();
        }
        return found;
    }

    private Token advance() {
        lexer.next();
        inspect();
        return lexer.token();
    }

    private void inspect() {
        if (lexer.depth() > maxDepth) {
            throw new ProblemException(Problem.refused(
                    Problem.Reason.POLICY,
                    "The SQL's brackets nest deeper than the limit of %d (max.sql_depth).".formatted(maxDepth),
                    "Flatten it, for example with WITH."));
        }
        hazards.see(lexer);
    }
}
