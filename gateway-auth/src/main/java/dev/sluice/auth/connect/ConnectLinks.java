package dev.sluice.auth.connect;

import dev.sluice.auth.ticket.Tickets;
import dev.sluice.auth.upstream.Form;
import dev.sluice.core.config.Secret;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Links that sign a browser in for connecting, once. Blocks. */
public final class ConnectLinks {
    static final String PARAMETER = "ticket";

    private final Supplier<Registry> registry;
    private final Tickets tickets;

    public ConnectLinks(Supplier<Registry> registry, Tickets tickets) {
        this.registry = registry;
        this.tickets = tickets;
    }

    /**
     * Whoever opens it is taken for the user, and whoever sends it on could collect another person's consent. So it is
     * for those who already hold the store, as the command line does, and never for an MCP client.
     */
    public URI oneUse(User user, Server server, Duration lifetime) {
        Secret ticket = tickets.issue(
                purpose(server.name()), new Visitor(user.id(), Visitor.Proof.CONNECT_LINK, Set.of(), null), lifetime);
        return new Form()
                .with(PARAMETER, ticket.reveal())
                .appendTo(registry.get().publicUrl().connect(server.name(), user.id()));
    }

    Optional<Visitor> redeem(String server, String ticket) {
        return tickets.redeem(purpose(server), ticket, Visitor.class);
    }

    private static String purpose(String server) {
        return "connect link " + server;
    }
}
