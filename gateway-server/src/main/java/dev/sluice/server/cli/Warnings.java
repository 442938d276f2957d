package dev.sluice.server.cli;

import dev.sluice.admin.tools.ToolFlag;
import dev.sluice.core.catalog.Definition;
import dev.sluice.core.catalog.DefinitionStore;
import dev.sluice.core.catalog.Definitions;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import dev.sluice.server.config.ConfigFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is valid in a configuration, but probably not what its author wants. */
final class Warnings {
    private Warnings() {}

    /** With the store, also how the tools compare with what upstreams have listed so far. */
    static List<String> of(ConfigFile file, Registry registry, @Nullable DefinitionStore store) {
        List<String> warnings = new ArrayList<>();
        for (Server server : registry.servers().values()) {
            String where = file.where(List.of("servers", server.name()));
            if (server.access().users().isEmpty()) {
                warnings.add(
                        "%s: nobody may call '%s'; list people under access.users".formatted(where, server.name()));
            }
            if (!server.tools().newToolsEnabled()
                    && server.tools().named().stream().noneMatch(ToolSetting::enabled)) {
                warnings.add(
                        "%s: no tool of '%2$s' is on; see: sluice tools list %2$s".formatted(where, server.name()));
            }
            Map<String, Definition> listed = store == null ? Map.of() : Definitions.read(store, server.name());
            for (ToolFlag flag : ToolFlag.of(server, listed.isEmpty() ? null : listed)) {
                warnings.add("%s: tool '%s' of '%s': %s"
                        .formatted(
                                file.where(List.of("servers", server.name(), "tools", flag.tool())),
                                flag.tool(),
                                server.name(),
                                flag.message()));
            }
        }
        return warnings;
    }
}
