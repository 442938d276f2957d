package dev.sluice.core.upstream;

import dev.sluice.core.config.Maximums;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.Credential;

/** Whose request goes where, and what it carries. */
public record Target(Caller caller, Server server, Credential credential, Maximums max) {
    public User user() {
        return caller.user();
    }

    Target with(Credential renewed) {
        return new Target(caller, server, renewed, max);
    }
}
