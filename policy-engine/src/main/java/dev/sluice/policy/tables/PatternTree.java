package dev.sluice.policy.tables;

import dev.sluice.core.sql.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Patterns by table, then schema, then database, which is the order in which a name may leave parts out. Branches are
 * found by the text before their first wildcard, so a name meets few of the patterns.
 */
final class PatternTree {
    private final Map<String, Map<Glob, PatternTree>> branches = new HashMap<>();
    private final NavigableSet<Integer> prefixLengths = new TreeSet<>();

    /** Whether a pattern through here takes any value for all the remaining parts. */
    private boolean open;

    PatternTree(List<TablePattern> patterns) {
        patterns.forEach(pattern -> add(pattern, 0));
    }

    boolean isEmpty() {
        return branches.isEmpty();
    }

    /** Whether the name matches for some value of the parts it leaves out. */
    boolean mayMatch(TableName name) {
        return matches(name.parts(), false);
    }

    /** Whether the name matches for every value of the parts it leaves out. */
    boolean mustMatch(TableName name) {
        return matches(name.parts(), true);
    }

    private boolean add(TablePattern pattern, int level) {
        boolean takesAny = true;
        if (level < TablePattern.PARTS) {
            Glob glob = pattern.part(level);
            prefixLengths.add(glob.prefix().length());
            PatternTree branch = branches.computeIfAbsent(glob.prefix(), prefix -> new HashMap<>())
                    .computeIfAbsent(glob, first -> new PatternTree(List.of()));
            takesAny = branch.add(pattern, level + 1) && glob.equals(Glob.ANY);
        }
        open |= takesAny;
        return takesAny;
    }

    private boolean matches(List<String> parts, boolean certainly) {
        if (parts.isEmpty()) {
            return open || !certainly;
        }
        String part = parts.get(parts.size() - 1);
        List<String> rest = parts.subList(0, parts.size() - 1);
        for (int length : prefixLengths.headSet(part.length(), true)) {
            for (var branch :
                    branches.getOrDefault(part.substring(0, length), Map.of()).entrySet()) {
                if (branch.getKey().matches(part) && branch.getValue().matches(rest, certainly)) {
                    return true;
                }
            }
        }
        return false;
    }
}
