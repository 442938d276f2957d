package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.Principals;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the configuration says of one tool. A null leaves the upstream's word, or the server's users, in force.
 *
 * @param name the upstream's name for it
 * @param exposedName the name that clients see
 */
public record ToolSetting(
        String name,
        String exposedName,
        boolean enabled,
        @Nullable String description,
        @Nullable Boolean readOnly,
        @Nullable Boolean destructive,
        @Nullable Principals users) {
    public static final int MAX_DESCRIPTION = 20_000;

    /** Cursor hides a tool whose name and whose server's are together any longer. */
    public static final int MAX_NAME_WITH_SERVER = 59;

    static ToolSetting unnamed(String name, boolean enabled) {
        return new ToolSetting(name, name, enabled, null, null, null, null);
    }

    static ToolSetting read(String name, Section tool, Directory directory) {
        ToolSetting setting = new ToolSetting(
                name,
                tool.get("alias", Values::name, name),
                tool.get("enabled", Values::flag, true),
                tool.find("description", ToolSetting::description).orElse(null),
                tool.find("read_only", Values::flag).orElse(null),
                tool.find("destructive", Values::flag).orElse(null),
                tool.narrows("users") ? directory.principals(tool, "users") : null);
        if (Objects.equals(setting.readOnly, true) && Objects.equals(setting.destructive, true)) {
            throw tool.error("destructive", "a tool cannot be both read_only and destructive");
        }
        return setting;
    }

    ToolSetting exposedAs(String otherName) {
        return new ToolSetting(name, otherName, enabled, description, readOnly, destructive, users);
    }

    /** For a call that Sluice makes itself. */
    public ToolSetting onForAll() {
        return new ToolSetting(name, exposedName, true, description, readOnly, destructive, null);
    }

    public boolean isOnFor(Member member) {
        return enabled && (users == null || users.include(member));
    }

    private static String description(String text) {
        int length = text.codePointCount(0, text.length());
        if (length > MAX_DESCRIPTION) {
            throw new IllegalArgumentException(
                    String.format(Locale.ROOT, "has %,d characters; the limit is %,d", length, MAX_DESCRIPTION));
        }
        return text;
    }
}
