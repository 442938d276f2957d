package dev.sluice.core.vault;

import dev.sluice.core.config.Secret;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Server;
import java.util.Optional;

@FunctionalInterface
public interface Refresher {
    /**
     * Spends a refresh token. Blocks, for no longer than one outbound request may take.
     *
     * @return empty if the grant has ended for good ({@code invalid_grant})
     * @throws ProblemException for any other failure, which may pass
     */
    Optional<Tokens> refresh(Server server, OAuthSettings oauth, Secret refreshToken);
}
