package dev.sluice.sandbox.account;

import dev.sluice.sandbox.warehouse.SqlFailure;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads one statement from left to right. What it does not expect is a syntax error. */
public final class Words {
    private static final Pattern WORD = Pattern.compile(
            "(?s)--[^\n]*+|\\$\\$.*?\\$\\$|'(?:[^'\\\\]++|''|\\\\.)*+'|\"(?:[^\"]++|\"\")*+\"|[\\w$]++|\\S");
    private static final List<String> KINDS = List.of(
            "DATABASE ROLE",
            "DATABASE",
            "SCHEMA",
            "WAREHOUSE",
            "ROLE",
            "USER",
            "MCP SERVER",
            "SECURITY INTEGRATION",
            "RESOURCE MONITOR",
            "NETWORK RULE",
            "NETWORK POLICY",
            "SEMANTIC VIEW",
            "CORTEX SEARCH SERVICE",
            "AGENT",
            "FUNCTION",
            "PROCEDURE");

    private final List<String> words;
    private int at;

    Words(String sql) {
        words = WORD.matcher(sql)
                .results()
                .map(MatchResult::group)
                .filter(word -> !word.startsWith("--"))
                .toList();
    }

    /** As the account keeps a name that is written as in SQL. */
    public static String nameOf(String written) {
        return new Words(written).name();
    }

    boolean isAtEnd() {
        return at == words.size() || words.subList(at, words.size()).equals(List.of(";"));
    }

    boolean accept(String phrase) {
        List<String> wanted = List.of(phrase.split(" "));
        boolean found = at + wanted.size() <= words.size()
                && IntStream.range(0, wanted.size())
                        .allMatch(i -> words.get(at + i).equalsIgnoreCase(wanted.get(i)));
        at += found ? wanted.size() : 0;
        return found;
    }

    void expect(String phrase) {
        if (!accept(phrase)) {
            throw unexpected();
        }
    }

    void expectEnd() {
        if (!isAtEnd()) {
            throw unexpected();
        }
    }

    /** The ending is {@code S} after SHOW. */
    String kind(String ending) {
        return KINDS.stream().filter(kind -> accept(kind + ending)).findFirst().orElseThrow(this::unexpected);
    }

    /** A routine's includes its argument types. */
    String name() {
        StringBuilder name = new StringBuilder(value());
        while (accept(".")) {
            name.append('.').append(value());
        }
        return accept("(") ? name + "(" + listed() + ")" : name.toString();
    }

    /** A word in upper case, the content of anything quoted, or a list joined by commas. */
    String value() {
        if (accept("(")) {
            return listed();
        }
        String word = isAtEnd() ? "" : words.get(at);
        if (!word.matches("(?s)\\w.*|['\"$].+")) {
            throw unexpected();
        }
        at++;
        return switch (word.charAt(0)) {
            case '$' -> word.substring(2, word.length() - 2);
            case '"' -> word.substring(1, word.length() - 1).replace("\"\"", "\"");
            case '\'' -> word.substring(1, word.length() - 1).replaceAll("'(')|\\\\(.)", "$1$2");
            default -> word.toUpperCase(Locale.ROOT);
        };
    }

    private String listed() {
        StringJoiner items = new StringJoiner(",");
        if (!accept(")")) {
            do {
                items.add(value());
            } while (accept(","));
            expect(")");
        }
        return items.toString();
    }

    SqlFailure unexpected() {
        return SqlFailure.compilation("syntax error: unexpected '%s'.".formatted(isAtEnd() ? "<EOF>" : words.get(at)));
    }
}
