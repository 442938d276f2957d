package dev.sluice.policy.detect;

/** Steps through the JSON at one depth of a {@link FlatText}. It refuses nothing: a document may stop anywhere. */
final class Tokens {
    enum Kind {
        OPEN,
        CLOSE,
        KEY,
        STRING,
        /** A number, a literal, or a word of prose. */
        BARE
    }

    final FlatText text;
    Kind kind = Kind.CLOSE;

    /** Of the current token, without its quotes. */
    int start;

    int end;

    /** How many objects and arrays are open after the current token. */
    int level;

    private final int depth;
    private final int limit;
    private int position;
    private int mark;

    private Tokens(FlatText text, int depth, int from, int limit, int mark) {
        this.text = text;
        this.depth = depth;
        this.position = from;
        this.limit = limit;
        this.mark = mark;
    }

    static Tokens of(FlatText text) {
        return new Tokens(text, 0, 0, text.length, 0);
    }

    /** What the current string holds, read as JSON. */
    Tokens inside() {
        return new Tokens(text, text.depthAfter(mark), start, end, mark);
    }

    boolean next() {
        while (position < limit && isFiller(text.at(position))) {
            position++;
        }
        if (position >= limit) {
            return false;
        }
        start = position;
        int c = text.at(position++);
        if (c == '"') {
            readString();
            return true;
        }
        kind = c == '{' || c == '[' ? Kind.OPEN : c == '}' || c == ']' ? Kind.CLOSE : Kind.BARE;
        level += kind == Kind.OPEN ? 1 : kind == Kind.CLOSE ? -1 : 0;
        while (kind == Kind.BARE && position < limit && !endsWord(text.at(position))) {
            position++;
        }
        end = position;
        return true;
    }

    private void readString() {
        start = position;
        mark = text.markBefore(start, mark);
        end = text.closingQuote(mark, depth + 1, limit);
        position = end + 1;
        kind = !isCut() && text.at(text.skipSpace(position, 1)) == ':' ? Kind.KEY : Kind.STRING;
    }

    /** Moves to the next token, unless that closes the container whose members lie at {@code within}. */
    boolean nextWithin(int within) {
        return next() && level >= within;
    }

    /** Having read the first token of a value, moves to its last. */
    void skipValue() {
        int within = level;
        boolean more = kind == Kind.OPEN;
        while (more) {
            more = nextWithin(within);
        }
    }

    /** Whether the document stops inside the current string. */
    boolean isCut() {
        return end >= limit;
    }

    boolean isKey(String name) {
        return kind == Kind.KEY && is(name);
    }

    boolean is(String word) {
        return end - start == word.length() && string().equals(word);
    }

    String string() {
        return text.string(start, end);
    }

    /** Whether the current key's value starts with this punctuation. */
    boolean valueStartsWith(String punctuation) {
        int i = text.skipSpace(position, 1);
        for (int expected = 0; expected < punctuation.length(); expected++) {
            i = text.skipSpace(i + 1, 1);
            if (text.at(i) != punctuation.charAt(expected)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isFiller(int c) {
        return c == ',' || c == ':' || Ascii.isSpace(c);
    }

    private static boolean endsWord(int c) {
        return c == '"' || Ascii.isPunctuation(c) || Ascii.isSpace(c);
    }
}
