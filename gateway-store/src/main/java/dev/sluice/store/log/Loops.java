package dev.sluice.store.log;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

final class Loops {
    private Loops() {}

    /** Runs the task on the loop or, if that has shut down, here: nobody is left waiting. */
    static void run(Executor loop, Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException shutDown) {
            task.run();
        }
    }

    /** The same, after the loop has looked at its sockets again. */
    static void runNextTurn(Executor loop, Runnable task) {
        run(
                loop instanceof ScheduledExecutorService scheduler
                        ? later -> {
                            var unused = scheduler.schedule(later, 0, TimeUnit.NANOSECONDS);
                        }
                        : loop,
                task);
    }
}
