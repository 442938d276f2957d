package dev.sluice.snowflake.account;

import dev.sluice.core.config.Values;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A name with its parts as Snowflake stores them. It prints as SQL, quoted wherever that is needed. */
public record ObjectName(List<String> parts) {
    private static final int LONGEST = 255;
    private static final Pattern BARE = Pattern.compile("[A-Za-z_][A-Za-z0-9_$]*");
    private static final Pattern PLAIN = Pattern.compile("[A-Z_][A-Z0-9_]*");
    private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"]|\"\")++\"");
    private static final Pattern PART = Pattern.compile(QUOTED + "|[^.\"]+");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");
    private static final Set<String> RESERVED = Set.of("""
            ACCOUNT ALL ALTER AND ANY AS ASOF BETWEEN BY CASE CAST CHECK COLUMN CONNECT CONNECTION CONSTRAINT CREATE CROSS
            CURRENT CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DATABASE DELETE DISTINCT DROP ELSE EXISTS FALSE
            FOLLOWING FOR FROM FULL GRANT GROUP GSCLUSTER HAVING ILIKE IN INCREMENT INNER INSERT INTERSECT INTO IS ISSUE JOIN
            LATERAL LEFT LIKE LOCALTIME LOCALTIMESTAMP MATCH_CONDITION MINUS NATURAL NOT NULL OF ON OR ORDER ORGANIZATION
            QUALIFY REGEXP REVOKE RIGHT RLIKE ROW ROWS SAMPLE SCHEMA SELECT SET SOME START TABLE TABLESAMPLE THEN TO TRIGGER
            TRUE TRY_CAST UNION UNIQUE UPDATE USING VALUES VIEW WHEN WHENEVER WHERE WINDOW WITH""".split("\\s+"));

    public ObjectName {
        parts = List.copyOf(parts);
    }

    public static ObjectName of(String... stored) {
        return new ObjectName(List.of(stored));
    }

    /** One part, as a person writes it. A bare word stands for its upper case, as in SQL; anything else is kept. */
    public static ObjectName parse(String written) {
        String text = Values.text(written);
        if (text.contains("$")) {
            throw new IllegalArgumentException("must not contain '$', which can end the text of a specification");
        }
        if (text.length() > LONGEST || UNPRINTABLE.matcher(text).find()) {
            throw new IllegalArgumentException("must be a name of at most %d printable characters".formatted(LONGEST));
        }
        return resolve(text);
    }

    public static ObjectName parseQualified(String written) {
        String text = Values.text(written);
        List<String> parts =
                PART.matcher(text).results().limit(4).map(MatchResult::group).toList();
        if (parts.size() != 3 || !String.join(".", parts).equals(text)) {
            throw new IllegalArgumentException("must be a name in full, as in DATABASE.SCHEMA.NAME");
        }
        return new ObjectName(parts.stream().map(part -> parse(part).last()).toList());
    }

    /** As {@link #parse}, for a name that is in use already and so is not ours to refuse. */
    public static ObjectName resolve(String text) {
        return BARE.matcher(text).matches() ? of(text.toUpperCase(Locale.ROOT)) : shown(text);
    }

    /** From the output of SHOW, which quotes some names and folds none. */
    public static ObjectName shown(String cell) {
        return of(
                QUOTED.matcher(cell).matches()
                        ? cell.substring(1, cell.length() - 1).replace("\"\"", "\"")
                        : cell);
    }

    public static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    public String last() {
        return parts.get(parts.size() - 1);
    }

    public ObjectName database() {
        return new ObjectName(parts.subList(0, 1));
    }

    public ObjectName schema() {
        return new ObjectName(parts.subList(0, 2));
    }

    public ObjectName child(String stored) {
        return new ObjectName(Stream.concat(parts.stream(), Stream.of(stored)).toList());
    }

    @Override
    public String toString() {
        return parts.stream().map(ObjectName::quote).collect(Collectors.joining("."));
    }

    private static String quote(String part) {
        return PLAIN.matcher(part).matches() && !RESERVED.contains(part)
                ? part
                : '"' + part.replace("\"", "\"\"") + '"';
    }
}
