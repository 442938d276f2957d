package dev.sluice.policy.scope;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The {@code servers} and {@code tools} of a policy. An empty set stands for all.
 *
 * @param tools by the upstream's names
 */
public record Reach(Set<String> servers, Set<String> tools) {
    public static Reach read(Section policy, Registry registry) {
        Set<String> servers = servers(policy, registry);
        List<String> tools =
                policy.narrows("tools") ? policy.list("tools", tool -> tool(tool, servers, registry)) : List.of();
        return new Reach(servers, Set.copyOf(tools));
    }

    public static Set<String> servers(Section policy, Registry registry) {
        List<String> servers = policy.list(
                "servers",
                name -> Values.existing("server", name, registry.servers().keySet()));
        if (servers.isEmpty() && policy.narrows("servers")) {
            throw policy.error("servers", "is empty; name a server, or leave the key out to cover all");
        }
        return Set.copyOf(servers);
    }

    /** A misspelt name would leave the real tool unguarded, so it must be one that a server names or might list. */
    public static String tool(String name, Set<String> servers, Registry registry) {
        Set<String> named = new TreeSet<>();
        boolean open = false;
        for (Server server : registry.servers().values()) {
            if (servers.isEmpty() || servers.contains(server.name())) {
                ToolSetting exposed = server.tools().exposedAs(name);
                if (!exposed.name().equals(name) && !server.tools().isNamed(name)) {
                    throw new IllegalArgumentException(
                            "'%s' is an alias; policies use the upstream's name, '%s'".formatted(name, exposed.name()));
                }
                open |= server.tools().newToolsEnabled();
                server.tools().named().forEach(setting -> named.add(setting.name()));
            }
        }
        return open ? name : Values.existing("tool", name, named);
    }

    public boolean includesServer(String server) {
        return servers.isEmpty() || servers.contains(server);
    }

    public boolean includesTool(String tool) {
        return tools.isEmpty() || tools.contains(tool);
    }
}
