package dev.sluice.core.registry;

import java.net.URI;
import java.util.Optional;

/** How Sluice proves itself to a server. */
public sealed interface UpstreamAuth permits UpstreamAuth.None, StandingAuth, OAuthSettings, TokenExchange {
    UpstreamAuth NONE = new None();

    record None() implements UpstreamAuth {}

    /** Where its tokens come from, if from anywhere. */
    default Optional<URI> tokenUrl() {
        return Optional.empty();
    }

    /** Who Sluice is there. */
    default Optional<String> clientId() {
        return Optional.empty();
    }
}
