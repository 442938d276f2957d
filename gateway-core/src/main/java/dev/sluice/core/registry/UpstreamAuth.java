package dev.sluice.core.registry;

/** How Sluice proves itself to a server. */
public sealed interface UpstreamAuth permits UpstreamAuth.None, StandingAuth, OAuthSettings, TokenExchange {
    UpstreamAuth NONE = new None();

    record None() implements UpstreamAuth {}
}
