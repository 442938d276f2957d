package dev.sluice.policy.secrets;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds credentials by their shape, in one pass. It runs on every call's arguments, so a pattern is tried only where
 * its prefix starts a word, or where a value is assigned to a secret's name.
 */
public final class SecretScanner {
    /** The secret is the pattern's first group if it has one, and otherwise the whole match. */
    private record Shape(String prefix, Pattern pattern) {
        Shape(String prefix, String rest) {
            this(prefix, Pattern.compile(Pattern.quote(prefix) + rest));
        }
    }

    /** What follows a colon that may assign a secret. */
    public static final String AFTER_COLON = "/'\"$ \t\r\n";

    private static final String GITHUB_TOKEN = "[A-Za-z0-9]{30,}+";
    private static final String LINE_BREAK = "(?:\\s|\\\\[nr])*+";

    /** Only lines that look like a key's are taken, so that a key's first line in a comment cannot hide a statement. */
    private static final String PRIVATE_KEY = "[A-Z ]{0,20}PRIVATE KEY-----"
            + "(?:%s(?:[A-Za-z0-9+/=]{16,}+|(?:Proc-Type|DEK-Info): [\\w,-]++))*+".formatted(LINE_BREAK)
            + "(?:%s[A-Za-z0-9+/=]*+%1$s-----END [A-Z ]{0,20}PRIVATE KEY-----)?".formatted(LINE_BREAK);

    private static final List<Shape> SHAPES = List.of(
            new Shape("sluice_", "[a-z]{2,8}_[\\w-]{20,}+"),
            new Shape("ver:", "\\d[\\w:+/=-]{16,}+"),
            new Shape("eyJ", "[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+"),
            new Shape("Bearer ", "([\\w.:+/=~-]{16,}+)"),
            new Shape("AKIA", "[A-Z0-9]{16}\\b"),
            new Shape("ASIA", "[A-Z0-9]{16}\\b"),
            new Shape("AIza", "[\\w-]{35}"),
            new Shape("ghp_", GITHUB_TOKEN),
            new Shape("gho_", GITHUB_TOKEN),
            new Shape("ghu_", GITHUB_TOKEN),
            new Shape("ghs_", GITHUB_TOKEN),
            new Shape("ghr_", GITHUB_TOKEN),
            new Shape("github_pat_", "\\w{30,}+"),
            new Shape("glpat-", "[\\w-]{20,}+"),
            new Shape("xox", "[abeprs]-[\\w-]{10,}+"),
            new Shape("sk-", "[\\w-]{20,}+"),
            new Shape("sk_", "(?:live|test)_\\w{16,}+"),
            new Shape("Authorization: Basic ", "([\\w+/=]{8,}+)"),
            new Shape("-----BEGIN ", PRIVATE_KEY));

    private static final Shape[][] SHAPES_BY_FIRST_CHAR = IntStream.range(0, 128)
            .mapToObj(c ->
                    SHAPES.stream().filter(shape -> shape.prefix.charAt(0) == c).toArray(Shape[]::new))
            .toArray(Shape[][]::new);

    /** The pairs of characters that a shape or an assignment can start with. */
    private static final boolean[] OPENINGS = openings();

    private static final Pattern URL_PASSWORD =
            Pattern.compile("://[^\\s/:@]*+:([^\\s/@]++(?:@[^\\s/@'\",]++(?=@))*+)@");

    /** In dynamic SQL. With a space in it, it could be the statement between two empty strings. */
    private static final String IN_A_STRING = "['\\\\]'([^'\\\\\\s;]++)['\\\\]'";

    /** A quoted value ends with its line at the latest, so that a stray quote cannot hide the rest of a statement. */
    private static final Pattern ASSIGNED = Pattern.compile(
            "(?:=>?|:)\\s{0,16}+(?:/\\*[^*\\n]{0,200}+\\*/\\s{0,16}+)?+(?:" + IN_A_STRING
                    + "|'((?:[^'\\\\\\n]++|''|\\\\.)++)|\"((?:[^\"\\\\\\n]++|\\\\.)++)|\\$\\$(.+?)(?:\\$\\$|$))"
                    + "|=([^\\s'\"&;,)(]++)",
            Pattern.MULTILINE);

    private static final Pattern COMPARED_COLUMN = Pattern.compile("=\\w++(?:\\.\\w++)++(?![^\\s;,)])");

    private static final int MAX_GAP = 16;

    /** From {@code start} up to {@code end}. */
    public record Span(int start, int end) {}

    private SecretScanner() {}

    /** The first secret that starts at or after {@code from}. */
    public static @Nullable Span find(String text, int from) {
        for (int i = nextCandidate(text, from); i < text.length(); i = nextCandidate(text, i + 1)) {
            Span secret = at(text, i);
            if (secret != null) {
                return secret;
            }
        }
        return null;
    }

    /** The secret whose prefix, {@code =} or {@code :} is at this place. */
    public static @Nullable Span at(String text, int at) {
        char c = text.charAt(at);
        boolean inWord = at > 0 && isWordChar(text.charAt(at - 1));
        return c == '=' || c == ':' ? assignedAt(text, at) : inWord ? null : shapeAt(text, at);
    }

    /** How the secrets that need no name begin. Each has three characters or more. */
    public static Stream<String> prefixes() {
        return SHAPES.stream().map(Shape::prefix);
    }

    private static int nextCandidate(String text, int from) {
        for (int i = from; i < text.length() - 1; i++) {
            if (OPENINGS[pair(text.charAt(i), text.charAt(i + 1))]) {
                return i;
            }
        }
        return text.length();
    }

    /** Characters beyond ASCII share places with others, which costs no more than a closer look. */
    private static int pair(int first, int second) {
        return (first & 0x7f) << 7 | (second & 0x7f);
    }

    private static boolean[] openings() {
        boolean[] openings = new boolean[1 << 14];
        SHAPES.forEach(shape -> openings[pair(shape.prefix.charAt(0), shape.prefix.charAt(1))] = true);
        IntStream.range(0, 128).forEach(c -> openings[pair('=', c)] = true);
        AFTER_COLON.chars().forEach(c -> openings[pair(':', c)] = true);
        return openings;
    }

    private static @Nullable Span shapeAt(String text, int at) {
        char first = text.charAt(at);
        if (first < SHAPES_BY_FIRST_CHAR.length) {
            for (Shape shape : SHAPES_BY_FIRST_CHAR[first]) {
                Span secret = text.startsWith(shape.prefix, at) ? match(shape.pattern, text, at) : null;
                if (secret != null) {
                    return secret;
                }
            }
        }
        return null;
    }

    private static @Nullable Span assignedAt(String text, int at) {
        if (text.startsWith("://", at)) {
            return match(URL_PASSWORD, text, at);
        }
        int nameEnd = at;
        while (nameEnd > Math.max(0, at - MAX_GAP) && " \t\r\n\"'".indexOf(text.charAt(nameEnd - 1)) >= 0) {
            nameEnd--;
        }
        return SecretNames.endsAt(text, nameEnd) && !isJoin(text, at) ? match(ASSIGNED, text, at) : null;
    }

    /** In {@code a.token=b.token} the right side is a column too. */
    private static boolean isJoin(String text, int at) {
        Span column = match(COMPARED_COLUMN, text, at);
        return column != null && SecretNames.endsAt(text, column.end());
    }

    private static @Nullable Span match(Pattern pattern, String text, int at) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        int group = matcher.groupCount();
        while (matcher.start(group) < 0) {
            group--;
        }
        return new Span(matcher.start(group), matcher.end(group));
    }

    private static boolean isWordChar(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
    }
}
