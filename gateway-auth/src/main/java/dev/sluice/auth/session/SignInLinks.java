package dev.sluice.auth.session;

import dev.sluice.auth.ticket.Tickets;
import dev.sluice.auth.upstream.Form;
import dev.sluice.core.config.Secret;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Links that give one browser a full session, once. Blocks. */
public final class SignInLinks {
    public static final String PARAMETER = "ticket";
    public static final Duration DEFAULT_LIFETIME = Duration.ofDays(1);

    private static final String PURPOSE = "sign-in link";

    private final Supplier<Registry> registry;
    private final Tickets tickets;

    record Invitation(String userId) {}

    public SignInLinks(Supplier<Registry> registry, Tickets tickets) {
        this.registry = registry;
        this.tickets = tickets;
    }

    /**
     * Whoever opens it is taken for the user, in all their roles. So only an admin may have one made.
     *
     * @throws IllegalArgumentException for an account
     */
    public URI oneUse(User user, Duration lifetime) {
        if (user.isAccount()) {
            throw new IllegalArgumentException(
                    "%s is a virtual account, and only a person can sign in.".formatted(user.name()));
        }
        Secret ticket = tickets.issue(PURPOSE, new Invitation(user.id()), lifetime);
        return new Form()
                .with(PARAMETER, ticket.reveal())
                .appendTo(registry.get().publicUrl().resolve(Sessions.SIGN_IN));
    }

    /** The id of its user. */
    public Optional<String> redeem(String ticket) {
        return tickets.redeem(PURPOSE, ticket, Invitation.class).map(Invitation::userId);
    }
}
