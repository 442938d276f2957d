package dev.sluice.server.outbound;

import dev.sluice.server.net.Outages;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One event loop's idle connections, by origin. The most recent is used first, so that the surplus of a burst expires.
 * Busy connections are not counted: a call never waits for another.
 */
final class Pool {
    static final int MAX_IDLE_PER_ORIGIN = 256;

    private static final long SWEEP_SECONDS = 1;

    private final EventLoop loop;
    private final Dialer dialer;
    private final Outages outages;
    private final Map<String, Deque<Connection>> idle = new HashMap<>();
    private @Nullable Future<?> sweep;

    Pool(EventLoop loop, Dialer dialer, Outages outages) {
        this.loop = loop;
        this.dialer = dialer;
        this.outages = outages;
    }

    @Nullable
    Connection take(Target target) {
        Deque<Connection> connections = idle.get(target.origin());
        while (connections != null && !connections.isEmpty()) {
            Connection connection = connections.pop();
            if (!connection.closeIfStale()) {
                return connection;
            }
        }
        return null;
    }

    Future<Connection> open(Target target) {
        return dialer.dial(target, () -> new Connection(this, target)).addListener(done -> {
            if (!done.isSuccess()) {
                outages.report(target.origin(), Causes.of(done.cause(), target.proxy() != null));
            }
        });
    }

    void put(String origin, Connection connection) {
        Deque<Connection> connections = idle.computeIfAbsent(origin, any -> new ArrayDeque<>());
        connections.push(connection);
        if (connections.size() > MAX_IDLE_PER_ORIGIN) {
            connections.removeLast().close();
        }
        if (sweep == null) {
            sweepSoon();
        }
    }

    private void sweepSoon() {
        sweep = idle.isEmpty() ? null : loop.schedule(this::sweep, SWEEP_SECONDS, TimeUnit.SECONDS);
    }

    private void sweep() {
        idle.values().forEach(connections -> connections.removeIf(Connection::closeIfStale));
        idle.values().removeIf(Deque::isEmpty);
        sweepSoon();
    }
}
