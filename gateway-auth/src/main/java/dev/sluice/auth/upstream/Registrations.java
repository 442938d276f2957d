package dev.sluice.auth.upstream;

import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.Authority;
import dev.sluice.core.registry.OAuthClient;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Server;
import java.net.URI;
import java.util.Optional;

/**
 * Discovers an upstream's authorization server once and keeps the answer, so that changed metadata cannot lead refresh
 * tokens or a client secret anywhere new. Blocks.
 */
public final class Registrations {
    private final RegistrationStore store;
    private final Sealer sealer;
    private final Outbound outbound;

    public Registrations(RegistrationStore store, Sealer sealer, Outbound outbound) {
        this.store = store;
        this.sealer = sealer;
        this.outbound = outbound;
    }

    /** Empty if it has yet to be discovered. */
    Optional<Registration> known(Server server, OAuthSettings oauth) {
        if (oauth.authority() instanceof Authority.Known known) {
            return Optional.of(
                    new Registration(known.authorizeUrl(), known.client(), oauth.scopes(), null, false, null, false));
        }
        Authority.Discovered settings = (Authority.Discovered) oauth.authority();
        return store.find(server.name(), oauth.binding())
                .flatMap(data -> sealer.open(data, context(server, oauth)))
                .map(json -> Json.MAPPER.readValue(json, Registration.class))
                .map(found -> found.dynamic() ? found : withConfiguredClient(found, settings));
    }

    Registration find(Server server, OAuthSettings oauth, URI callback) {
        return known(server, oauth).orElseGet(() -> {
            Registration found = new AuthorityDiscovery(outbound, server, (Authority.Discovered) oauth.authority())
                    .discover(oauth.scopes(), callback);
            store.add(
                    server.name(),
                    oauth.binding(),
                    sealer.seal(Json.MAPPER.writeValueAsString(found), context(server, oauth)));
            return known(server, oauth).orElse(found);
        });
    }

    /** For when the authorization server no longer knows the client. The next consent registers another. */
    void forget(Server server) {
        store.remove(server.name());
    }

    /** The secret may have been replaced since. */
    private static Registration withConfiguredClient(Registration found, Authority.Discovered settings) {
        OAuthClient client = new OAuthClient(
                found.client().tokenUrl(), found.client().id(), settings.secret(), settings.authentication());
        return new Registration(
                found.authorizeUrl(),
                client,
                found.scopes(),
                found.issuer(),
                found.namesIssuer(),
                found.resource(),
                false);
    }

    private static String context(Server server, OAuthSettings oauth) {
        return String.join("\n", "registration", server.name(), oauth.binding());
    }
}
