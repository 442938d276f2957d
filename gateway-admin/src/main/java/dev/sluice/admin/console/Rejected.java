package dev.sluice.admin.console;

import dev.sluice.core.config.ConfigException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A form that was not taken, so that it can be shown again as it was typed.
 *
 * @param field where the complaint belongs, if on any one field
 */
record Rejected(Map<String, String> typed, @Nullable String field, String complaint) {
    static final Rejected NOTHING = new Rejected(Map.of(), null, "");

    /** A field that is named for its path inside an entry, such as {@code access.users}, gets the errors under it. */
    static Rejected of(Map<String, String> typed, ConfigException error) {
        List<String> path = error.path();
        for (int end = path.size(); end >= 2; end--) {
            String field = end == 2 ? "name" : String.join(".", path.subList(2, end));
            if (typed.containsKey(field) && (end > 2 || path.size() == 2)) {
                return new Rejected(typed, field, error.complaint());
            }
        }
        return new Rejected(typed, null, String.valueOf(error.getMessage()));
    }
}
