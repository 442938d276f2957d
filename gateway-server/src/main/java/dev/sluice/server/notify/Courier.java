package dev.sluice.server.notify;

import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.json.Json;
import dev.sluice.core.notice.DeliveryStore;
import dev.sluice.core.notice.DeliveryStore.Delivery;
import dev.sluice.core.notice.DeliveryStore.Lease;
import dev.sluice.server.outbound.Causes;
import java.time.Duration;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Seals messages for the store, and makes each attempt to deliver one. */
record Courier(
        DeliveryStore store, Sealer sealer, Supplier<NotificationChannels> channels, Network network, Backoff backoff) {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);

    Delivery seal(Message message, String channel) {
        byte[] sealed = sealer.seal(Json.MAPPER.writeValueAsString(message), context(message.id(), channel));
        return new Delivery(message.id(), channel, message.topic(), sealed);
    }

    void deliver(Lease lease) {
        String channel = lease.delivery().channel();
        try {
            send(open(lease.delivery()), channel);
        } catch (DeliveryException e) {
            if (!Thread.currentThread().isInterrupted()) {
                failed(lease, e);
            }
            return;
        }
        store.finish(lease);
        store.attempted(channel, null, Duration.ZERO);
    }

    void send(Message message, String channel) throws DeliveryException {
        // Not permanent: the replica that posted it may have a newer configuration than this one.
        Channel target = channels.get()
                .find(channel)
                .orElseThrow(() -> DeliveryException.temporary("the channel is not in the configuration"));
        try {
            target.send(message, network);
        } catch (RuntimeException mayQuoteTheUrl) {
            throw DeliveryException.temporary(Causes.of(mayQuoteTheUrl, false));
        }
    }

    private void failed(Lease lease, DeliveryException failure) {
        String channel = lease.delivery().channel();
        boolean wasWorking = store.status(channel).lastError() == null;
        store.attempted(channel, failure.reason(), failure.retryAfter());
        if (failure.isPermanent()) {
            store.finish(lease);
            LOG.error(
                    "A notification to channel '{}' was refused and will not be retried: {}",
                    channel,
                    failure.reason());
        } else if (lease.age().compareTo(backoff.patience()) >= 0) {
            store.finish(lease);
            LOG.error(
                    "Gave up on a notification to channel '{}' at attempt {}: {}",
                    channel,
                    lease.attempt(),
                    failure.reason());
        } else {
            store.retry(lease, backoff.after(lease.attempt()));
            if (wasWorking) {
                LOG.warn(
                        "Channel '{}' is failing; its notifications are kept and retried: {}",
                        channel,
                        failure.reason());
            }
        }
    }

    private Message open(Delivery delivery) throws DeliveryException {
        return sealer.open(delivery.sealed(), context(delivery.id(), delivery.channel()))
                .map(json -> Json.MAPPER.readValue(json, Message.class))
                .orElseThrow(() -> DeliveryException.permanent("the stored message is damaged"));
    }

    private static String context(String id, String channel) {
        return "notice " + id + " " + channel;
    }
}
