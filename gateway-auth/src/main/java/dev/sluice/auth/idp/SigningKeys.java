package dev.sluice.auth.idp;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.nimbusds.jose.jwk.JWK;
import dev.sluice.core.async.Futures;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One provider's public keys, fetched when first needed and again when they are due or a token names a new one.
 * Callers share a fetch, and nothing that a stranger sends starts more than one a second.
 */
final class SigningKeys {
    private static final Logger LOG = LoggerFactory.getLogger(SigningKeys.class);
    private static final Duration FRESH_FOR = Duration.ofMinutes(5);
    private static final Duration KEPT_FOR = Duration.ofHours(6);
    private static final Duration RETRY_IN_OUTAGE = Duration.ofSeconds(30);
    private static final Duration LEAST_GAP = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Discovery discovery;
    private final InstantSource clock;
    private final Executor outboundWork;
    private final AtomicReference<String> loggedTrouble = new AtomicReference<>("");

    private volatile Held held = new Held(List.of(), Instant.MIN, Instant.MIN);
    private CompletableFuture<List<JWK>> latest = completedFuture(List.of());
    private Instant latestStartedAt = Instant.MIN;
    private Instant nextSearchAt = Instant.MIN;

    /** @param dropAt when they are too old to use even in an outage */
    private record Held(List<JWK> keys, Instant dueAt, Instant dropAt) {}

    SigningKeys(Discovery discovery, InstantSource clock, Executor outboundWork) {
        this.discovery = discovery;
        this.clock = clock;
        this.outboundWork = outboundWork;
    }

    /** The keys to try on a token that names this one. They may not include it. */
    CompletableFuture<List<JWK>> forKey(@Nullable String id) {
        Held before = held;
        Instant now = clock.instant();
        if (!now.isBefore(before.dropAt())) {
            return fetch(now);
        }
        boolean known = before.keys().stream().anyMatch(key -> id == null || id.equals(key.getKeyID()));
        if (now.isBefore(before.dueAt())) {
            return known ? completedFuture(before.keys()) : search(now);
        }
        return known ? renew(before, now) : fetch(now);
    }

    /** Whether what these keys verified still stands. The list stays the same object until its content changes. */
    @SuppressWarnings("ReferenceEquality")
    boolean areCurrent(List<JWK> keys, Instant now) {
        Held current = held;
        return current.keys() == keys && now.isBefore(current.dueAt());
    }

    private CompletableFuture<List<JWK>> renew(Held before, Instant now) {
        return fetch(now)
                .copy()
                .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(outage -> {
                    postpone();
                    return before.keys();
                });
    }

    private synchronized void hold(Held fetched) {
        held = fetched;
    }

    private synchronized void postpone() {
        Instant now = clock.instant();
        if (!now.isBefore(held.dueAt())) {
            held = new Held(
                    held.keys(), Collections.min(List.of(now.plus(RETRY_IN_OUTAGE), held.dropAt())), held.dropAt());
        }
    }

    /** Has an allowance of its own, so that a rotation just after an ordinary fetch is not kept waiting. */
    private synchronized CompletableFuture<List<JWK>> search(Instant now) {
        if (now.isBefore(nextSearchAt)) {
            return latest;
        }
        nextSearchAt = now.plus(LEAST_GAP);
        return fetch(now);
    }

    private synchronized CompletableFuture<List<JWK>> fetch(Instant now) {
        boolean justFailed = latest.isCompletedExceptionally() && now.isBefore(latestStartedAt.plus(LEAST_GAP));
        if (latest.isDone() && !justFailed) {
            latestStartedAt = now;
            latest = Futures.attempt(() -> CompletableFuture.supplyAsync(this::download, outboundWork));
        }
        return latest;
    }

    private List<JWK> download() {
        String name = discovery.provider().name();
        try {
            List<JWK> published = discovery.keys();
            List<JWK> earlier = held.keys();
            List<JWK> keys = Set.copyOf(published).equals(Set.copyOf(earlier)) ? earlier : published;
            Instant now = clock.instant();
            hold(new Held(keys, now.plus(FRESH_FOR), now.plus(KEPT_FOR)));
            if (!loggedTrouble.getAndSet("").isEmpty()) {
                LOG.info("Identity provider '{}' answers again", name);
            }
            return keys;
        } catch (IOException e) {
            String trouble = requireNonNullElse(e.getMessage(), e.toString());
            if (!loggedTrouble.getAndSet(trouble).equals(trouble)) {
                LOG.warn("The keys of identity provider '{}' cannot be fetched: {}", name, trouble);
            }
            throw new ProblemException(Problem.unavailable(
                    "The token cannot be checked, because the keys of identity provider '%s' cannot be fetched."
                            .formatted(name)));
        }
    }
}
