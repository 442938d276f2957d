package dev.sluice.auth.token;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.auth.bearer.TokenKind;
import dev.sluice.core.async.Futures;
import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.Caller;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A token that was seen before costs one hash and one cache lookup. */
public final class AccessTokenAuthenticator implements TokenKind {
    private static final Logger LOG = LoggerFactory.getLogger(AccessTokenAuthenticator.class);
    private static final int LENGTH = AccessTokens.PREFIX.length() + 43;
    private static final Pattern SHAPE = Pattern.compile(AccessTokens.PREFIX + "[A-Za-z0-9_-]+");
    private static final Duration USE_RESOLUTION = Duration.ofMinutes(1);

    private final Memo<String, Known> cache = new Memo<>(100_000);
    private final TokenStore store;
    private final InstantSource clock;
    private final Executor storeWork;

    /** @param noteUseAt when a use is next worth a write */
    private record Known(AccessToken token, Caller caller, AtomicReference<Instant> noteUseAt) {
        static Known of(AccessToken token) {
            Instant lastUse = token.lastUsedAt();
            return new Known(
                    token,
                    new Caller(token.owner(), Set.of(), token.scope(), "token:" + token.name(), null, null, token.id()),
                    new AtomicReference<>(lastUse == null ? Instant.MIN : lastUse.plus(USE_RESOLUTION)));
        }
    }

    public AccessTokenAuthenticator(TokenStore store, Revisions revisions, InstantSource clock, Executor storeWork) {
        this.store = store;
        this.clock = clock;
        this.storeWork = storeWork;
        // Users change rarely, and a token that is still loading has no owner to be found by.
        revisions.onChange(change ->
                (change.kind() == Change.Kind.USER ? Change.EVERYTHING : change).evict(Change.Kind.TOKEN, cache));
    }

    @Override
    public boolean recognises(String token) {
        return token.startsWith(AccessTokens.PREFIX);
    }

    @Override
    public CompletableFuture<Caller> authenticate(String token) {
        if (token.length() != LENGTH) {
            return malformed();
        }
        String hash = Digests.sha256(token);
        return cache.get(hash, () -> SHAPE.matcher(token).matches() ? load(hash) : malformed())
                .thenApply(this::use);
    }

    @Override
    public String receipt(String token) {
        return Digests.sha256(token);
    }

    @Override
    public boolean honours(String receipt) {
        return store.findByHash(receipt)
                .filter(token -> token.revokedAt() == null && clock.instant().isBefore(token.expiresAt()))
                .isPresent();
    }

    private CompletableFuture<Known> load(String hash) {
        return CompletableFuture.supplyAsync(
                () -> store.findByHash(hash)
                        .map(Known::of)
                        .orElseThrow(() -> new AuthenticationException(
                                "The token is unknown here. Check that it was created for this gateway.")),
                storeWork);
    }

    private Caller use(Known known) {
        AccessToken token = known.token();
        Instant now = clock.instant();
        if (token.revokedAt() != null) {
            throw new AuthenticationException("The token was revoked. Ask for a new one.");
        }
        if (!now.isBefore(token.expiresAt())) {
            throw new AuthenticationException("The token expired at %s. Ask for a new one."
                    .formatted(token.expiresAt().truncatedTo(ChronoUnit.SECONDS)));
        }
        Instant due = known.noteUseAt().get();
        if (!now.isBefore(due) && known.noteUseAt().compareAndSet(due, now.plus(USE_RESOLUTION))) {
            noteUse(token, now);
        }
        return known.caller();
    }

    private void noteUse(AccessToken token, Instant now) {
        var unused = Futures.attempt(() -> CompletableFuture.runAsync(() -> store.markUsed(token.id(), now), storeWork))
                .exceptionally(failure -> {
                    LOG.warn("The last use of token {} was not recorded", token.id(), Futures.cause(failure));
                    return null;
                });
    }

    private static <T> CompletableFuture<T> malformed() {
        return failedFuture(
                new AuthenticationException("The token is malformed. Check that all of it was copied, and no more."));
    }
}
