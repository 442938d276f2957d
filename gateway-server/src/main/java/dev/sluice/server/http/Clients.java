package dev.sluice.server.http;

import dev.sluice.server.net.ByteBudget;
import java.util.concurrent.atomic.AtomicInteger;

/** What the connections of one listener share. */
final class Clients {
    /** So many past the limit are told why they are refused. Any more are just closed. */
    private static final int REFUSED_AT_ONCE = 256;

    enum Phase {
        SERVING,
        /** Replies ask the client to close. */
        RETIRING,
        /** Listening streams end too, and connections that stay silent are closed. */
        DRAINING
    }

    final Site site;
    final Bounds bounds;
    final Throttle throttle;
    final ByteBudget budget;
    /** For the requests of whoever is not known yet, who thus cannot crowd out those who are. */
    final ByteBudget strangersBudget;

    volatile Phase phase = Phase.SERVING;
    private final AtomicInteger open = new AtomicInteger();

    Clients(Site site, Bounds bounds, TrustedProxies proxies, ByteBudget budget) {
        this.site = site;
        this.bounds = bounds;
        this.throttle = new Throttle(bounds, proxies);
        this.budget = budget;
        this.strangersBudget = new ByteBudget(budget.capacity() / 4);
    }

    /** Whether there is room for it. Either way it counts until it leaves. */
    boolean arrive() {
        return open.incrementAndGet() <= bounds.connections();
    }

    void leave() {
        open.decrementAndGet();
    }

    boolean areNone() {
        return open.get() == 0;
    }

    boolean areAtTheLimit() {
        return open.get() >= bounds.connections();
    }

    boolean areTooManyToRefuse() {
        return open.get() > bounds.connections() + REFUSED_AT_ONCE;
    }
}
