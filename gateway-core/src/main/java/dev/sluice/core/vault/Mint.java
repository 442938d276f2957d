package dev.sluice.core.vault;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Urls;
import dev.sluice.core.connector.Login;
import dev.sluice.core.connector.TokenMaker;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.registry.ClientCredentials;
import dev.sluice.core.registry.ConnectorAuth;
import dev.sluice.core.registry.HeaderAuth;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.StandingAuth;
import dev.sluice.core.registry.TokenExchange;
import dev.sluice.core.registry.TokenRequest;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The tokens that are had for the asking. They are never stored: each replica gets its own. */
final class Mint {
    private final Issuer issuer;
    private final InstantSource clock;
    private final Executor signingWork;
    private final Executor outboundWork;
    private final Memo<Key, Held> tokens = new Memo<>(100_000);

    /** The origin keeps a token from following its server to a new address. */
    private record Key(String server, String origin, String owner, StandingAuth auth) {}

    Mint(Issuer issuer, InstantSource clock, Executor signingWork, Executor outboundWork) {
        this.issuer = issuer;
        this.clock = clock;
        this.signingWork = signingWork;
        this.outboundWork = outboundWork;
    }

    /** However many callers share it, it is made once at a time. */
    CompletableFuture<Held> standing(Server server, StandingAuth auth, String owner, @Nullable Credential rejected) {
        if (auth instanceof HeaderAuth header) {
            return completedFuture(new Held(new Credential(header, Login.UNKNOWN, false, owner), Instant.MAX));
        }
        return tokens.get(
                new Key(server.name(), Urls.origin(server.url()), owner, auth),
                held -> held.isFresh(clock.instant(), rejected),
                () -> auth instanceof ClientCredentials client
                        ? issue(server, client.request(), null, owner)
                        : make(((ConnectorAuth) auth).maker(), owner));
    }

    CompletableFuture<Held> exchange(Caller caller, Server server, TokenExchange exchange) {
        Caller.Assertion assertion = caller.assertion();
        if (assertion == null || !assertion.provider().equals(exchange.provider())) {
            throw Refusals.nothingToExchange(server, exchange);
        }
        return issue(
                server, exchange.request(), assertion.token(), caller.user().id());
    }

    void forget(Change change) {
        tokens.evictIf(key -> change.affects(Change.Kind.CREDENTIALS, key.server()));
    }

    private CompletableFuture<Held> issue(Server server, TokenRequest request, @Nullable Secret subject, String owner) {
        return CompletableFuture.supplyAsync(() -> issuer.issue(server, request, subject), outboundWork)
                .thenApply(issued -> issued.tokens().heldBy(owner, issued.login()));
    }

    private CompletableFuture<Held> make(TokenMaker maker, String owner) {
        return CompletableFuture.supplyAsync(
                () -> {
                    Instant now = clock.instant();
                    return new Held(Credential.bearer(maker.token(now), maker.login(), false, owner), maker.dueAt(now));
                },
                signingWork);
    }
}
