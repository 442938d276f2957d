package dev.sluice.core.upstream;

import dev.sluice.core.json.RawJson;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A caller's hold on a call, from before it is sent until it ends. Dropping the hold does not stop the call: it runs on,
 * and its outcome is logged. Safe on any thread.
 */
public final class Execution {
    private final @Nullable Consumer<RawJson> progress;
    private @Nullable RpcExchange exchange;
    private boolean cancelled;

    /** The consumer gets the parameters of each progress notification. Without one, none is asked for. */
    public Execution(@Nullable Consumer<RawJson> progress) {
        this.progress = progress;
    }

    /** The call ends with {@link CancellationException}, and is not sent if it has not been yet. */
    public void cancel() {
        RpcExchange running;
        synchronized (this) {
            cancelled = true;
            running = exchange;
        }
        if (running != null) {
            running.cancel();
        }
    }

    /** While the caller cannot take more, the upstream is not read. */
    public synchronized void setReading(boolean reading) {
        if (exchange != null) {
            exchange.setReading(reading);
        }
    }

    @Nullable
    Consumer<RawJson> progress() {
        return progress;
    }

    synchronized void start(RpcExchange next) {
        if (cancelled) {
            throw new CancellationException();
        }
        exchange = next;
        next.send();
    }
}
