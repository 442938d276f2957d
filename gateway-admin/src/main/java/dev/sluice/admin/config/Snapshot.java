package dev.sluice.admin.config;

import dev.sluice.admin.service.Permissions;
import dev.sluice.core.identity.Member;
import dev.sluice.core.registry.Registry;

/** A configuration that has been validated, with what it was made from. */
public record Snapshot(Registry registry, Sources sources) {
    Permissions permissions(Member member) {
        return new Permissions(registry, member);
    }
}
