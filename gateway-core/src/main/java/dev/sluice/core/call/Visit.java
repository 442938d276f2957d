package dev.sluice.core.call;

import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.User;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.Feature;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.upstream.Target;
import dev.sluice.core.vault.Credential;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An authenticated caller at one server, under one snapshot of the configuration.
 *
 * @param revision the store's revision as known before any of this was looked up
 */
public record Visit(Registry registry, Server server, Member member, long revision) {
    public User user() {
        return member.user();
    }

    public boolean hasAccess() {
        return server.access().users().include(member);
    }

    public void requireAccess() {
        if (!hasAccess()) {
            throw RpcException.refused(
                    403,
                    "%s is not among the users of '%s'. Ask the team that runs Sluice for access."
                            .formatted(user().name(), server.name()));
        }
    }

    /** What is served here besides tools. */
    public Set<Feature> exposed() {
        return server.protocol().expose();
    }

    /** Null stands for tools. */
    public boolean exposes(@Nullable Feature feature) {
        return feature == null || exposed().contains(feature);
    }

    Target target(Credential credential, Set<Ability> abilities) {
        return new Target(member.caller(), server, credential, registry.max(), abilities);
    }
}
