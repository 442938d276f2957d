package dev.sluice.core.vault;

import dev.sluice.core.config.Secret;
import dev.sluice.core.connector.Login;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.TokenRequest;
import org.jspecify.annotations.Nullable;

@FunctionalInterface
public interface Issuer {
    /**
     * Asks a token endpoint. Blocks, for no longer than one outbound request may take.
     *
     * @param subjectToken the token to exchange, if this is an exchange
     * @throws ProblemException for any failure
     */
    Issued issue(Server server, TokenRequest request, @Nullable Secret subjectToken);

    record Issued(Tokens tokens, Login login) {}
}
