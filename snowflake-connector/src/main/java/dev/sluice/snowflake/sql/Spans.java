package dev.sluice.snowflake.sql;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where comments, quoted text and stage paths end. Each method takes the index at which one starts. */
final class Spans {
    private static final String DOUBTFUL_LINE_ENDS = "\r\f\0\u000b\u0085\u2028\u2029";
    private static final Pattern STAGE =
            Pattern.compile("@(?:[\\w$.~%]++|\"[\\w$. -]*+\")*+(?:/[\\w$./%=*+:-]*+)?(?=\\(|[),;]*+(?:\\s|$))");
    private static final Pattern OPENER = Pattern.compile("--|//|/\\*|\\$\\$");

    private Spans() {}

    static int lineComment(String sql, int start) {
        boolean mayHaveEnded = false;
        int at = start;
        for (; at < sql.length() && sql.charAt(at) != '\n'; at++) {
            char c = sql.charAt(at);
            if ((c < ' ' || c > '~') && DOUBTFUL_LINE_ENDS.indexOf(c) >= 0) {
                mayHaveEnded = true;
            } else if (mayHaveEnded && c > ' ') {
                throw new Unreadable("a comment in it has a line end other than LF or CRLF, so what follows may run");
            }
        }
        return at;
    }

    /** Block comments do not nest in Snowflake. */
    static int blockComment(String sql, int start) {
        return past("*/", sql, start + 2, "a /* comment");
    }

    static int dollarString(String sql, int start) {
        return past("$$", sql, start + 2, "a $$ string");
    }

    static int quotedName(String sql, int start) {
        int at = start;
        do {
            at = past("\"", sql, at + 1, "a quoted name");
        } while (sql.startsWith("\"", at));
        return at;
    }

    static int string(String sql, int start) {
        int at = start + 1;
        while (at < sql.length()) {
            char c = sql.charAt(at);
            if (c == '\'' && !sql.startsWith("'", at + 1)) {
                return at + 1;
            }
            at += c == '\'' || c == '\\' ? 2 : 1;
        }
        throw new Unreadable("a string in it is never closed");
    }

    /** Snowflake does not document how a path ends, so one passes only if every reading of it agrees. */
    static int stage(String sql, int start) {
        Matcher path = STAGE.matcher(sql).region(start, sql.length());
        if (!path.lookingAt() || OPENER.matcher(path.group()).find()) {
            throw new Unreadable("the end of a stage path in it is unclear unless the path is put in single quotes");
        }
        return path.end();
    }

    private static int past(String closer, String sql, int from, String what) {
        int at = sql.indexOf(closer, from);
        if (at < 0) {
            throw new Unreadable(what + " in it is never closed");
        }
        return at + closer.length();
    }
}
