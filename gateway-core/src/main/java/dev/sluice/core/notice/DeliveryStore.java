package dev.sluice.core.notice;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The outbox's rows, shared by all replicas and timed by the store's clock. Every method blocks. */
public interface DeliveryStore {
    /** One sealed message for one channel. Those with the same channel and topic go out in the order posted. */
    @SuppressWarnings("ArrayRecordComponent")
    record Delivery(String id, String channel, String topic, byte[] sealed) {}

    /** The attempt counts from one, and tells this lease from a later one. */
    record Lease(Delivery delivery, int attempt, Duration age) {}

    enum Added {
        QUEUED,
        ALREADY_POSTED,
        CHANNEL_FULL
    }

    /** Joins the thread's transaction, if there is one. {@code onCommit} runs only if the delivery was queued. */
    Added add(Delivery delivery, int maxPending, Runnable onCommit);

    /** For each channel with work, how long until some can be claimed: zero or less if it can be now. */
    Map<String, Duration> waits();

    /** Takes a delivery that is due. Nobody else gets it until the term is over. */
    Optional<Lease> claim(String channel, Duration term);

    /** Ends a delivery, sent or not, and erases its message. Does nothing if somebody else has claimed it since. */
    void finish(Lease lease);

    /** Does nothing if somebody else has claimed it since. */
    void retry(Lease lease, Duration after);

    /** Notes how an attempt went. Nothing on that channel can be claimed until {@code quiet} is over. */
    void attempted(String channel, @Nullable String error, Duration quiet);

    ChannelChecks.Status status(String channel);

    /** Deletes what has ended and is older than this. Its id can then be posted again. */
    void forget(Duration age);
}
