package dev.sluice.snowflake.sql;

/** A cursor over a statement's tokens, by Snowflake's rules. It makes one pass and allocates nothing per token. */
final class Lexer {
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private final String sql;
    private Token token = Token.SEMICOLON;
    private Keyword word = Keyword.NONE;
    private Keyword keyword = Keyword.NONE;
    private int start;
    private int end;
    private int depth;

    Lexer(String sql) {
        this.sql = sql;
        end = charAt(0) == BYTE_ORDER_MARK ? 1 : 0;
    }

    /** Moves on, or throws {@link Unreadable} where Snowflake might see other tokens than these. */
    Token next() {
        boolean member = token == Token.DOT || token == Token.COLON;
        skipBlanks();
        token = scan();
        word = token.isName() ? Keyword.of(sql, nameStart(), nameEnd()) : Keyword.NONE;
        keyword = token == Token.WORD && !member ? word : Keyword.NONE;
        if (depth < 0 || (depth > 0 && token.endsStatement())) {
            throw new Unreadable("its brackets do not match");
        }
        return token;
    }

    Token token() {
        return token;
    }

    /** What the token means to the grammar: nothing if it is quoted or a member, as in {@code v:delete}. */
    Keyword keyword() {
        return keyword;
    }

    /** What the token spells, even if it is quoted or a member. */
    Keyword word() {
        return word;
    }

    /** The brackets that are open after this token. */
    int depth() {
        return depth;
    }

    int nameStart() {
        return token == Token.QUOTED_NAME ? start + 1 : start;
    }

    int nameEnd() {
        return token == Token.QUOTED_NAME ? end - 1 : end;
    }

    String text() {
        return sql.substring(start, end);
    }

    boolean touchesWord() {
        return isLetter(charAt(end));
    }

    private void skipBlanks() {
        int at = end;
        while (true) {
            char c = charAt(at);
            if (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f') {
                at++;
            } else if ((c == '-' || c == '/') && charAt(at + 1) == c) {
                at = Spans.lineComment(sql, at);
            } else if (c == '/' && charAt(at + 1) == '*') {
                at = Spans.blockComment(sql, at);
            } else {
                start = at;
                return;
            }
        }
    }

    private Token scan() {
        if (start == sql.length()) {
            return upTo(start, Token.END);
        }
        char c = sql.charAt(start);
        if (isLetter(c)) {
            return upTo(pastWord(start), Token.WORD);
        }
        if (isDigit(c)) {
            return upTo(pastNumber(), Token.NUMBER);
        }
        end = start + 1;
        return switch (c) {
            case '\'' -> upTo(Spans.string(sql, start), Token.STRING);
            case '"' -> upTo(Spans.quotedName(sql, start), Token.QUOTED_NAME);
            case '@' -> upTo(Spans.stage(sql, start), Token.STAGE);
            case '$' -> dollar();
            case '(' -> bracket(1, Token.OPEN);
            case '[', '{' -> bracket(1, Token.OPEN_LITERAL);
            case ')', ']', '}' -> bracket(-1, Token.CLOSE);
            case ',' -> Token.COMMA;
            case '.' -> Token.DOT;
            case '*' -> Token.STAR;
            case ';' -> Token.SEMICOLON;
            case ':' -> charAt(end) == ':' ? upTo(end + 1, Token.SYMBOL) : Token.COLON;
            case '!' -> charAt(end) == '=' ? Token.SYMBOL : Token.BANG;
            case '-' -> sql.startsWith(">>", end) ? upTo(end + 2, Token.PIPE) : Token.SYMBOL;
            case '+', '/', '%', '=', '<', '>', '|', '&', '^', '~', '?' -> Token.SYMBOL;
            default ->
                throw new Unreadable("it has the character U+%04X outside quotes".formatted(sql.codePointAt(start)));
        };
    }

    private Token dollar() {
        char next = charAt(end);
        if (next == '$') {
            return upTo(Spans.dollarString(sql, start), Token.STRING);
        }
        if (isDigit(next)) {
            end = pastDigits(end);
            if (charAt(end) == '$') {
                throw new Unreadable("it is unclear where a $ string in it starts");
            }
            return Token.POSITION;
        }
        return isLetter(next) ? upTo(pastWord(end), Token.VARIABLE) : Token.SYMBOL;
    }

    private Token bracket(int change, Token kind) {
        depth += change;
        return kind;
    }

    private Token upTo(int index, Token kind) {
        end = index;
        return kind;
    }

    /** A number owns its point: the FROM of {@code 1. FROM t} is no member. */
    private int pastNumber() {
        int at = pastDigits(start);
        if (charAt(at) == '.') {
            at = pastDigits(at + 1);
        }
        if (charAt(at) != 'e' && charAt(at) != 'E') {
            return at;
        }
        int exponent = charAt(at + 1) == '+' || charAt(at + 1) == '-' ? at + 2 : at + 1;
        return isDigit(charAt(exponent)) ? pastDigits(exponent) : at;
    }

    private int pastDigits(int from) {
        int at = from;
        while (isDigit(charAt(at))) {
            at++;
        }
        return at;
    }

    private int pastWord(int from) {
        int at = from;
        for (char c = charAt(at); isLetter(c) || isDigit(c) || c == '$'; c = charAt(at)) {
            at++;
        }
        return at;
    }

    private char charAt(int index) {
        return index < sql.length() ? sql.charAt(index) : '\0';
    }

    private static boolean isLetter(char c) {
        return (char) ((c | 0x20) - 'a') < 26 || c == '_';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
