package dev.sluice.server.http;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.crypto.Digests;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Limits what an address can make Sluice do without proving who it is.
 *
 * <p>Many people may share an address, so one that has used up its failures is narrowed, not shut out. Tokens that have
 * worked before are treated as ever. Its other requests are tried a few at a time, and those that fail get a 429.
 */
final class Throttle {
    private static final int TRIED_AT_ONCE = 8;
    private static final int REMEMBERED = 50_000;
    private static final long MINUTE = Duration.ofMinutes(1).toNanos();

    private final Bounds bounds;
    private final TrustedProxies proxies;
    private final Cache<String, Address> addresses = Caffeine.newBuilder()
            .maximumSize(REMEMBERED)
            .expireAfterAccess(Duration.ofMinutes(2))
            .build();
    private final Cache<String, Boolean> provenDigests =
            Caffeine.newBuilder().maximumSize(REMEMBERED).build();
    /** While no address is over its limit, a request costs one comparison. */
    private volatile long calmFrom = System.nanoTime();

    Throttle(Bounds bounds, TrustedProxies proxies) {
        this.bounds = bounds;
        this.proxies = proxies;
    }

    /** Why the request is not even tried, if so. */
    @Nullable
    String before(Exchange exchange, Toll toll) {
        if (toll == Toll.REGISTRATIONS) {
            return addressOf(exchange).registrations.take()
                    ? null
                    : "This address is over the limit of %d registrations a minute (bounds.registrations_per_minute)."
                            .formatted(bounds.registrationsPerMinute());
        }
        if (System.nanoTime() - calmFrom >= 0 || isExempt(exchange, toll)) {
            return null;
        }
        Address address = addressOf(exchange);
        if (address.failures.isSpent()) {
            if (!address.tries.tryAcquire()) {
                return tooManyFailures();
            }
            exchange.onceAnswered(address.tries::release);
        }
        return null;
    }

    /** Counts a reply of 400 or above, and says why a 429 takes its place, if so. */
    @Nullable
    String afterFailure(Exchange exchange, Toll toll, int status) {
        boolean counts = toll == Toll.MISTAKES ? status < 500 && status != 429 : status == 401;
        if (!counts || isExempt(exchange, toll)) {
            return null;
        }
        Allowance failures = addressOf(exchange).failures;
        boolean allowed = failures.take();
        if (failures.isSpent()) {
            calmFrom = System.nanoTime() + MINUTE;
        }
        return allowed ? null : tooManyFailures();
    }

    void proven(String authorization) {
        provenDigests.put(Digests.sha256(authorization), true);
    }

    private boolean isExempt(Exchange exchange, Toll toll) {
        if (toll != Toll.BAD_TOKENS) {
            return toll != Toll.MISTAKES;
        }
        String authorization = exchange.header(HttpHeaderNames.AUTHORIZATION);
        return authorization == null || provenDigests.getIfPresent(Digests.sha256(authorization)) != null;
    }

    private String tooManyFailures() {
        return "This address is over the limit of %d failed requests a minute (bounds.failures_per_minute). Nothing ran."
                .formatted(bounds.failuresPerMinute());
    }

    /** One IPv6 client has a whole /64 to choose from. */
    private Address addressOf(Exchange exchange) {
        byte[] client = proxies.client(exchange.peer(), exchange.header("X-Forwarded-For"))
                .getAddress();
        return addresses.get(
                HexFormat.of().formatHex(client, 0, Math.min(client.length, 8)),
                any -> new Address(
                        new Allowance(bounds.failuresPerMinute()),
                        new Allowance(bounds.registrationsPerMinute()),
                        new Semaphore(TRIED_AT_ONCE)));
    }

    private record Address(Allowance failures, Allowance registrations, Semaphore tries) {}

    /** So many in a minute, which opens with the first. */
    private static final class Allowance {
        private final int perMinute;
        private long openedAt;
        private int taken;

        Allowance(int perMinute) {
            this.perMinute = perMinute;
        }

        synchronized boolean take() {
            if (isSpent()) {
                return false;
            }
            if (taken++ == 0) {
                openedAt = System.nanoTime();
            }
            return true;
        }

        synchronized boolean isSpent() {
            if (System.nanoTime() - openedAt > MINUTE) {
                taken = 0;
            }
            return taken >= perMinute;
        }
    }
}
