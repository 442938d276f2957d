package dev.sluice.core.registry;

import dev.sluice.core.config.Maximums;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Member;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A request reads one of these from start to finish. */
public record Registry(
        PublicUrl publicUrl,
        Maximums max,
        Directory directory,
        Map<String, Server> servers,
        Map<String, VirtualServer> virtualServers) {
    public static Registry read(Section root, PublicUrl publicUrl, List<Connector> connectors) {
        Directory directory = Directory.read(root);
        Map<String, Access> groups = root.named(
                "server_groups",
                Values::name,
                (name, group) -> group.section("access", access -> Access.read(access, directory)));
        Set<String> providers = root.named("identity_providers", Values::name, (name, provider) -> name)
                .keySet();
        Map<String, Server> servers = root.named(
                "servers",
                Values::name,
                (name, server) -> Server.read(name, server, directory, groups, connectors, providers));
        UnaryOperator<String> freeName = name -> {
            if (servers.containsKey(name)) {
                throw new IllegalArgumentException("is the name of a server already");
            }
            return Values.name(name);
        };
        return new Registry(
                publicUrl,
                root.section("max", Maximums::read),
                directory,
                servers,
                root.named(
                        "virtual_servers",
                        freeName,
                        (name, entry) -> VirtualServer.read(name, entry, directory, servers)));
    }

    public Optional<Mount> mount(String name) {
        Server server = servers.get(name);
        return Optional.ofNullable(server != null ? server : virtualServers.get(name));
    }

    public List<Mount> mounts() {
        return Stream.<Mount>concat(servers.values().stream(), virtualServers.values().stream())
                .toList();
    }

    /** Whether the member may call some of the server's tools, at its own URL or through a virtual server. */
    public boolean reaches(Member member, Server server) {
        return server.users().include(member)
                || virtualServers.values().stream()
                        .anyMatch(virtual -> virtual.users().include(member)
                                && virtual.sources().stream()
                                        .anyMatch(source -> source.name().equals(server.name())));
    }

    public Optional<Server> server(String name) {
        return Optional.ofNullable(servers.get(name));
    }
}
