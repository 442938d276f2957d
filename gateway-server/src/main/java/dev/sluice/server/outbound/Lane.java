package dev.sluice.server.outbound;

import dev.sluice.server.net.ByteBudget;
import io.netty.channel.EventLoop;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/** One event loop's share of the transport. Its pool and targets are touched on that loop alone, so nothing locks. */
record Lane(EventLoop loop, Pool pool, Egress egress, ByteBudget budget, Executor heavyWork, Map<URI, Target> targets) {
    private static final int MAX_TARGETS = 4096;

    Target target(URI url) {
        Target target = targets.get(url);
        if (target == null) {
            if (targets.size() == MAX_TARGETS) {
                targets.clear();
            }
            target = Target.of(url, egress);
            targets.put(url, target);
        }
        return target;
    }

    /** At once, if this thread is the loop. */
    void run(Runnable task) {
        if (loop.inEventLoop()) {
            task.run();
        } else {
            later(task);
        }
    }

    /** False if the loop has shut down, and its connections with it. */
    boolean later(Runnable task) {
        try {
            loop.execute(task);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }
}
