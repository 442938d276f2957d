package dev.sluice.core.registry;

import dev.sluice.core.config.Maximums;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.identity.Directory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A request reads one of these from start to finish. */
public record Registry(PublicUrl publicUrl, Maximums max, Directory directory, Map<String, Server> servers) {
    public static Registry read(Section root, PublicUrl publicUrl, List<Connector> connectors) {
        Directory directory = Directory.read(root);
        Map<String, Access> groups = root.named(
                "server_groups",
                Values::name,
                (name, group) -> group.section("access", access -> Access.read(access, directory)));
        Set<String> providers = root.named("identity_providers", Values::name, (name, provider) -> name)
                .keySet();
        return new Registry(
                publicUrl,
                root.section("max", Maximums::read),
                directory,
                root.named(
                        "servers",
                        Values::name,
                        (name, server) -> Server.read(name, server, directory, groups, connectors, providers)));
    }

    public Optional<Server> server(String name) {
        return Optional.ofNullable(servers.get(name));
    }
}
