package dev.sluice.auth.user;

import dev.sluice.auth.bearer.TokenKind;
import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;

/** Holds a credential to what is known of its user now: refuses leavers, and adds the groups that have not lapsed. */
public final class Standings {
    /** A recheck that changes nothing moves no revision, so its time is learnt by reading again. */
    private static final Duration KEPT_FOR = Duration.ofMinutes(5);

    private final Memo<String, Held> cache = new Memo<>(100_000);
    private final ProfileStore store;
    private final Predicate<String> isConfiguredIssuer;
    private final InstantSource clock;
    private final Executor storeWork;

    private record Held(Profile profile, Instant until) {}

    public Standings(
            ProfileStore store,
            Predicate<String> isConfiguredIssuer,
            Revisions revisions,
            InstantSource clock,
            Executor storeWork) {
        this.store = store;
        this.isConfiguredIssuer = isConfiguredIssuer;
        this.clock = clock;
        this.storeWork = storeWork;
        revisions.onChange(change -> change.evict(Change.Kind.USER, cache));
    }

    /** For a kind of token that says nothing of groups itself. Adds one cache lookup to a warm token. */
    public TokenKind over(TokenKind kind) {
        return new TokenKind() {
            @Override
            public CompletableFuture<Caller> authenticate(String token) {
                return kind.authenticate(token).thenCompose(Standings.this::complete);
            }

            @Override
            public boolean recognises(String token) {
                return kind.recognises(token);
            }

            @Override
            public String receipt(String token) {
                return kind.receipt(token);
            }

            @Override
            public boolean honours(String receipt) {
                return kind.honours(receipt);
            }
        };
    }

    /** From the store. Empty if they are kept out. Blocks. */
    public Optional<Caller> caller(String userId, Scope scope, String via) {
        return store.find(userId)
                .filter(profile -> profile.objection().isEmpty())
                .map(profile -> new Caller(profile.user(), groups(profile), scope, via));
    }

    /**
     * Notes what their identity provider said of them at that time. Blocks.
     *
     * @throws AuthenticationException if they are kept out all the same
     */
    public void vouch(User user, Set<String> groups, Instant at) {
        admit(store.vouch(user, groups, at));
    }

    /** Blocks, and throws {@link AuthenticationException} if they are kept out. */
    public void admit(User user) {
        admit(store.find(user.id()).orElseThrow());
    }

    private static void admit(Profile profile) {
        profile.objection().ifPresent(objection -> {
            throw new AuthenticationException(objection);
        });
    }

    private CompletableFuture<Caller> complete(Caller caller) {
        String id = caller.user().id();
        return cache.get(
                        id,
                        held -> clock.instant().isBefore(held.until()),
                        () -> CompletableFuture.supplyAsync(() -> load(id), storeWork))
                .thenApply(held -> {
                    admit(held.profile());
                    Set<String> groups = groups(held.profile());
                    return groups.isEmpty()
                            ? caller
                            : new Caller(
                                    caller.user(),
                                    groups,
                                    caller.scope(),
                                    caller.via(),
                                    caller.onlyServer(),
                                    null,
                                    caller.tokenId());
                });
    }

    private Held load(String userId) {
        Profile profile = store.find(userId).orElseThrow();
        Instant now = clock.instant();
        Instant until = now.plus(KEPT_FOR);
        Instant lapse = profile.groupsLapseAt();
        return new Held(profile, lapse.isAfter(now) && lapse.isBefore(until) ? lapse : until);
    }

    private Set<String> groups(Profile profile) {
        return profile.groupsAt(clock.instant(), isConfiguredIssuer);
    }
}
