package dev.sluice.store.log;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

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
}
