package dev.sluice.server.outbound;

import dev.sluice.core.upstream.Transport.Failure;
import dev.sluice.core.upstream.Transport.Failure.Kind;
import dev.sluice.core.upstream.Transport.Head;
import dev.sluice.core.upstream.Transport.Receiver;
import dev.sluice.server.net.MessageBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls a {@link Receiver} as it was promised: one call at a time, in order, and none after the last. A large message
 * is delivered off the event loop, since its receiver will scan it; what follows waits here, and reading pauses.
 */
final class Delivery {
    static final int HEAVY_BYTES = 1 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(Delivery.class);

    private final Lane lane;
    private final Exchange exchange;
    private final Receiver receiver;
    private final AtomicBoolean silenced = new AtomicBoolean();
    private final Queue<MessageBuffer> waiting = new ArrayDeque<>(0);
    private @Nullable Failure failure;
    private boolean ended;
    private boolean busy;

    Delivery(Lane lane, Exchange exchange, Receiver receiver) {
        this.lane = lane;
        this.exchange = exchange;
        this.receiver = receiver;
    }

    /** Safe on any thread. True the first time. */
    boolean silence() {
        return !silenced.getAndSet(true);
    }

    boolean isSilenced() {
        return silenced.get();
    }

    boolean isBusy() {
        return busy;
    }

    void head(Head head) {
        if (!isSilenced() && !survives(() -> receiver.onHead(head))) {
            breakOff();
        }
    }

    void message(MessageBuffer message) {
        if (busy) {
            waiting.add(message);
        } else if (message.size() > HEAVY_BYTES && !isSilenced()) {
            handOver(message);
        } else if (!deliver(message)) {
            breakOff();
        }
    }

    /** Null for a clean end. */
    void end(@Nullable Failure failure) {
        this.failure = failure;
        ended = true;
        if (!busy && silence()) {
            survives(failure == null ? receiver::onEnd : () -> receiver.onFailure(failure));
        }
    }

    private void handOver(MessageBuffer message) {
        busy = true;
        exchange.updateReading();
        try {
            lane.heavyWork().execute(() -> {
                boolean survived = deliver(message);
                lane.later(() -> catchUp(survived));
            });
        } catch (RejectedExecutionException e) {
            busy = false;
            message.discard();
            exchange.stop();
            end(new Failure(Kind.OVERLOADED, true, "Sluice is too busy to read so large a reply"));
        }
    }

    private void catchUp(boolean survived) {
        busy = false;
        if (!survived) {
            breakOff();
        }
        while (!busy && !waiting.isEmpty()) {
            message(waiting.remove());
        }
        if (ended) {
            end(failure);
        }
        exchange.updateReading();
    }

    private boolean deliver(MessageBuffer message) {
        boolean survived = isSilenced() || survives(() -> receiver.onMessage(message.bytes()));
        message.discard();
        return survived;
    }

    /** A receiver that threw still hears an ending, or its caller would wait for ever. */
    private void breakOff() {
        exchange.stop();
        end(new Failure(Kind.NETWORK, true, "Sluice could not process the reply"));
    }

    private static boolean survives(Runnable call) {
        try {
            call.run();
            return true;
        } catch (RuntimeException | Error e) {
            LOG.error("Processing an upstream's reply failed", e);
            return false;
        }
    }
}
