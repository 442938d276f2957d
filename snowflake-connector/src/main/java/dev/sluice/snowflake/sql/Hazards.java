package dev.sluice.snowflake.sql;

import dev.sluice.core.sql.TableName;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Watches every token, at any depth, for what makes a statement more than a read. Keeps the first concern. */
final class Hazards {
    private static final String SEQUENCE = "it advances a sequence";

    private final String sql;
    private @Nullable String concern;
    private boolean usesAi;

    private Token previous = Token.SEMICOLON;
    private Keyword previousWord = Keyword.NONE;
    private Keyword previousKeyword = Keyword.NONE;
    private Keyword qualifier = Keyword.NONE;
    private int nameStart;
    private int nameEnd;
    private boolean inPath;
    private int literalDepth;

    private boolean inIdentifier;
    private boolean afterIdentifier;
    private @Nullable TableName identified;

    Hazards(String sql) {
        this.sql = sql;
    }

    @Nullable
    String concern() {
        return concern;
    }

    boolean usesAi() {
        return usesAi;
    }

    void raise(String clause) {
        if (concern == null) {
            concern = clause;
        }
    }

    void see(Lexer at) {
        Token token = at.token();
        if (inIdentifier || afterIdentifier) {
            identifier(at);
        } else if (token == Token.OPEN && previous.isName()) {
            inIdentifier = previousWord == Keyword.IDENTIFIER;
            call(sql, nameStart, nameEnd, previousWord, qualifier);
        }
        // A write's verb is reserved, so it can be no column. Only INSERT is also a function.
        if (previousKeyword == Keyword.INSERT && token != Token.OPEN) {
            raise("it holds an INSERT");
        }
        Keyword keyword = previousKeyword == Keyword.AS ? Keyword.NONE : at.keyword();
        if (keyword != Keyword.NONE) {
            keyword(keyword);
        }
        if (token.isName()) {
            name(at);
        } else {
            punctuation(at);
        }
        previous = token;
        previousKeyword = keyword;
    }

    private void keyword(Keyword keyword) {
        switch (keyword) {
            case UPDATE ->
                raise(previousKeyword == Keyword.FOR ? "it locks rows with FOR UPDATE" : "it holds an UPDATE");
            case ALTER, CREATE, DELETE, DROP, GRANT, REVOKE -> raise("it holds the command " + keyword);
            case INTO -> raise("it writes INTO something");
            case IMMEDIATE -> raiseAfter(Keyword.EXECUTE, "it runs SQL held in a string");
            case TABLE -> raiseAfter(Keyword.TRUNCATE, "it holds the command TRUNCATE");
            default -> {}
        }
    }

    private void raiseAfter(Keyword first, String clause) {
        if (previousKeyword == first) {
            raise(clause);
        }
    }

    private void name(Lexer at) {
        boolean member = previous == Token.DOT;
        if (member && !inPath && at.word() == Keyword.NEXTVAL) {
            raise(SEQUENCE);
        }
        inPath &= member || previous == Token.COLON;
        qualifier = member ? previousWord : Keyword.NONE;
        previousWord = at.word();
        nameStart = at.nameStart();
        nameEnd = at.nameEnd();
    }

    private void punctuation(Lexer at) {
        Token token = at.token();
        if (token == Token.OPEN_LITERAL && literalDepth == 0) {
            literalDepth = at.depth();
        } else if (at.depth() < literalDepth) {
            literalDepth = 0;
        }
        // In {'key': seq.nextval} the colon starts no path.
        inPath = token == Token.COLON ? literalDepth == 0 : inPath && token == Token.DOT;
        usesAi |= token == Token.BANG;
    }

    /** Follows {@code IDENTIFIER(…)} to its end and one token further, where a bracket makes it a call. */
    private void identifier(Lexer at) {
        Token token = at.token();
        if (afterIdentifier) {
            afterIdentifier = false;
            if (token == Token.OPEN) {
                callIdentified();
            }
            identified = null;
        } else if (token == Token.CLOSE) {
            inIdentifier = false;
            afterIdentifier = true;
            if (identified != null && identified.parts().size() > 1 && wordOf(identified.table()) == Keyword.NEXTVAL) {
                raise(SEQUENCE);
            }
        } else if (token.opens()) {
            raise("it computes a name in IDENTIFIER");
        } else {
            identified = token == Token.STRING && previous == Token.OPEN ? Names.inString(at.text()) : null;
        }
    }

    private void callIdentified() {
        if (identified == null || wordOf(identified.table()) == Keyword.IDENTIFIER) {
            raise("it calls a function whose name is hidden in IDENTIFIER");
            return;
        }
        List<String> parts = identified.parts();
        String name = identified.table();
        call(
                name,
                0,
                name.length(),
                wordOf(name),
                parts.size() > 1 ? wordOf(parts.get(parts.size() - 2)) : Keyword.NONE);
    }

    private void call(String text, int start, int end, Keyword name, Keyword schema) {
        usesAi |= schema == Keyword.CORTEX || startsWith(text, start, "AI_");
        switch (name) {
            case PROCEDURE -> raise("it defines a procedure");
            case GETNEXTVAL, NEXTVAL -> raise(SEQUENCE);
            case TO_QUERY -> raise("it runs SQL held in a string, with TO_QUERY");
            case AGENT_RUN, DATA_AGENT_RUN, EXECUTE_AI_EVALUATION, FINETUNE ->
                raise("it starts other work with " + name);
            default -> {
                if (concern == null && startsWith(text, start, SystemFunctions.PREFIX)) {
                    systemCall(text.substring(start, end).toUpperCase(Locale.ROOT));
                }
            }
        }
    }

    private void systemCall(String name) {
        if (!SystemFunctions.isHarmless(name)) {
            raise("it calls " + Names.shown(name) + ", which is not known to be harmless");
        }
    }

    private static boolean startsWith(String text, int start, String prefix) {
        return text.regionMatches(true, start, prefix, 0, prefix.length());
    }

    private static Keyword wordOf(String name) {
        return Keyword.of(name, 0, name.length());
    }
}
