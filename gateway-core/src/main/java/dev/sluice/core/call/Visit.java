package dev.sluice.core.call;

import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.User;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.Feature;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.trace.Trace;
import dev.sluice.core.upstream.Target;
import dev.sluice.core.vault.Credential;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An authenticated caller at one URL, under one snapshot of the configuration.
 *
 * @param revision the store's revision as known before any of this was looked up
 */
public record Visit(Registry registry, Mount mount, Member member, long revision) {
    public User user() {
        return member.user();
    }

    /** Empty at a virtual server, which has nothing but tools. */
    public Optional<Server> realServer() {
        return mount instanceof Server server ? Optional.of(server) : Optional.empty();
    }

    public void requireAccess() {
        if (!mount.users().include(member)) {
            throw RpcException.refused(
                    403,
                    "%s is not among the users of '%s'. Ask the team that runs Sluice for access."
                            .formatted(user().name(), mount.name()));
        }
    }

    /** What is served here besides tools. */
    public Set<Feature> exposed() {
        return mount instanceof Server server ? server.protocol().expose() : Set.of();
    }

    /** Null stands for tools. */
    public boolean exposes(@Nullable Feature feature) {
        return feature == null || exposed().contains(feature);
    }

    Target target(Server source, Credential credential, Set<Ability> abilities) {
        return new Target(member.caller(), source, credential, registry.max(), abilities, Trace.NONE);
    }
}
