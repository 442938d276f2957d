package dev.sluice.policy.tables;

import dev.sluice.core.sql.DottedNames;
import java.util.List;

/**
 * One part of a table pattern.
 *
 * @param pieces the text between its wildcards; a single piece if it has none
 */
record Glob(List<String> pieces) {
    static final Glob ANY = of("*");

    static Glob of(String spelled) {
        String resolved = DottedNames.resolve(spelled);
        return new Glob(DottedNames.isQuoted(spelled) ? List.of(resolved) : List.of(resolved.split("\\*+", -1)));
    }

    String prefix() {
        return pieces.get(0);
    }

    boolean matches(String name) {
        if (pieces.size() == 1) {
            return name.equals(prefix());
        }
        if (!name.startsWith(prefix())) {
            return false;
        }
        int at = prefix().length();
        for (String piece : pieces.subList(1, pieces.size() - 1)) {
            int found = name.indexOf(piece, at);
            if (found < 0) {
                return false;
            }
            at = found + piece.length();
        }
        String suffix = pieces.get(pieces.size() - 1);
        return name.length() - at >= suffix.length() && name.endsWith(suffix);
    }
}
