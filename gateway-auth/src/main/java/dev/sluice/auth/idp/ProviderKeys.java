package dev.sluice.auth.idp;

import dev.sluice.core.http.Outbound;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** The signing keys of each provider, for as long as its entry stands. */
final class ProviderKeys {
    private final Map<IdentityProvider, SigningKeys> byProvider = new ConcurrentHashMap<>();
    private final Supplier<IdentityProviders> providers;
    private final Outbound outbound;
    private final InstantSource clock;
    private final Executor outboundWork;

    ProviderKeys(Supplier<IdentityProviders> providers, Outbound outbound, InstantSource clock, Executor outboundWork) {
        this.providers = providers;
        this.outbound = outbound;
        this.clock = clock;
        this.outboundWork = outboundWork;
    }

    SigningKeys of(IdentityProvider provider) {
        byProvider.keySet().removeIf(earlier -> !providers.get().include(earlier));
        return byProvider.computeIfAbsent(
                provider, any -> new SigningKeys(new Discovery(provider, outbound), clock, outboundWork));
    }
}
