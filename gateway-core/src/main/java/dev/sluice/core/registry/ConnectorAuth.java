package dev.sluice.core.registry;

import dev.sluice.core.config.Secret;
import dev.sluice.core.connector.Login;
import dev.sluice.core.connector.TokenMaker;

/** A type that the server's connector brings. */
public record ConnectorAuth(String type, TokenMaker maker) implements StandingAuth {
    @Override
    public Secret secret() {
        return maker.secret();
    }

    @Override
    public Login login() {
        return maker.login();
    }
}
