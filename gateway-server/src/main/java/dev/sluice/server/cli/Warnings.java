package dev.sluice.server.cli;

import dev.sluice.admin.tools.ToolFlag;
import dev.sluice.core.catalog.Definition;
import dev.sluice.core.catalog.DefinitionStore;
import dev.sluice.core.catalog.Definitions;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import dev.sluice.server.config.ConfigFile;
import dev.sluice.server.config.Configuration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is valid in a configuration, but probably not what its author wants. */
final class Warnings {
    private Warnings() {}

    /** With the store, also how the tools compare with what upstreams have listed so far. */
    static List<String> of(Configuration configuration, @Nullable DefinitionStore store) {
        List<String> warnings = new ArrayList<>();
        ConfigFile file = configuration.file();
        if (configuration.auth().signIn().isAccountUndecided()) {
            warnings.add(
                    file.where(List.of("sign_in"))
                            + ": nobody can sign in with Snowflake, since the servers are in several accounts; name the one to trust with sign_in.snowflake_server");
        }
        for (Server server : configuration.registry().servers().values()) {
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
