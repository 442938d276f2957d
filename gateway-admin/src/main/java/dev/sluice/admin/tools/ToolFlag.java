package dev.sluice.admin.tools;

import dev.sluice.core.catalog.Definition;
import dev.sluice.core.config.Spelling;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Something about a tool that a manager should look at. */
public record ToolFlag(String server, String tool, Kind kind, String message) {

    private static final Pattern PORTABLE_NAME = Pattern.compile("[A-Za-z0-9_.-]+");

    public enum Kind {
        MISSING,
        CHANGED,
        NAME
    }

    /**
     * For the tools that are named in the configuration or are on.
     *
     * @param listed what the upstream is known to list; null if it has never been asked
     */
    public static List<ToolFlag> of(Server server, @Nullable Map<String, Definition> listed) {
        Set<String> names = new LinkedHashSet<>();
        server.tools().named().forEach(setting -> names.add(setting.name()));
        names.addAll(listed == null ? Set.of() : listed.keySet());
        List<ToolFlag> flags = new ArrayList<>();
        for (String name : names) {
            BiConsumer<Kind, String> flag =
                    (kind, message) -> flags.add(new ToolFlag(server.name(), name, kind, message));
            Definition definition = listed == null ? null : listed.get(name);
            if (listed != null && definition == null) {
                flag.accept(Kind.MISSING, "the upstream does not list it; " + Spelling.suggest(name, listed.keySet()));
            }
            if (definition != null && !definition.changedFields().isEmpty()) {
                flag.accept(
                        Kind.CHANGED,
                        "the upstream has changed its %s; clients get the recorded definition until: sluice tools accept %s %s"
                                .formatted(
                                        Excerpt.of(String.join(", ", definition.changedFields()), 200),
                                        server.name(),
                                        shellWord(name)));
            }
            ToolSetting setting = server.tools().of(name);
            if (setting.enabled()) {
                nameTrouble(server.name(), setting.exposedName()).ifPresent(trouble -> flag.accept(Kind.NAME, trouble));
            }
        }
        return flags;
    }

    private static Optional<String> nameTrouble(String server, String exposedName) {
        int length = server.length() + exposedName.length();
        if (length > ToolSetting.MAX_NAME_WITH_SERVER) {
            return Optional.of(
                    "its name is too long for Cursor, which hides it (%d characters with the server's, limit %d); give it an alias"
                            .formatted(length, ToolSetting.MAX_NAME_WITH_SERVER));
        }
        return PORTABLE_NAME.matcher(exposedName).matches()
                ? Optional.empty()
                : Optional.of("some clients refuse the characters in its name; give it an alias");
    }

    private static String shellWord(String name) {
        return PORTABLE_NAME.matcher(name).matches() ? name : "'" + name.replace("'", "'\\''") + "'";
    }
}
