package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Directory;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Which of a server's tools are on, under both their names. */
public final class ToolSettings {
    private enum NewTools {
        DISABLED,
        ENABLED
    }

    private final boolean newToolsEnabled;
    private final Map<String, ToolSetting> byName;
    private final Map<String, ToolSetting> byExposedName = new HashMap<>();

    private ToolSettings(Section server, Directory directory) {
        this.newToolsEnabled =
                server.get("new_tools", Values.oneOf(NewTools.class), NewTools.DISABLED) == NewTools.ENABLED;
        this.byName = server.named("tools", UnaryOperator.identity(), (name, tool) -> {
            ToolSetting setting = ToolSetting.read(name, tool, directory);
            ToolSetting rival = setting.enabled() ? byExposedName.put(setting.exposedName(), setting) : null;
            if (rival != null) {
                throw tool.error(
                        "alias",
                        "'%s' and '%s' would both be called '%s'".formatted(rival.name(), name, setting.exposedName()));
            }
            return setting;
        });
    }

    static ToolSettings read(Section server, Directory directory) {
        return new ToolSettings(server, directory);
    }

    public boolean newToolsEnabled() {
        return newToolsEnabled;
    }

    /** Those that the configuration names, on or off. */
    public Collection<ToolSetting> named() {
        return byName.values();
    }

    public boolean isNamed(String name) {
        return byName.containsKey(name);
    }

    /** For a tool that the upstream lists. A new tool cannot take a name that an alias has. */
    public ToolSetting of(String name) {
        ToolSetting named = byName.get(name);
        return named != null ? named : ToolSetting.unnamed(name, newToolsEnabled && !byExposedName.containsKey(name));
    }

    /** For a reference from elsewhere in the configuration, by either name. It must be named here, unless new tools are on. */
    ToolSetting referredToAs(String name) {
        ToolSetting named = byName.getOrDefault(name, byExposedName.get(name));
        return named != null ? named : of(newToolsEnabled ? name : Values.existing("tool", name, byName.keySet()));
    }

    /** For a name that a client calls. An aliased tool does not answer to its own name. */
    public ToolSetting exposedAs(String exposedName) {
        ToolSetting named = byExposedName.get(exposedName);
        return named != null
                ? named
                : ToolSetting.unnamed(exposedName, newToolsEnabled && !byName.containsKey(exposedName));
    }
}
