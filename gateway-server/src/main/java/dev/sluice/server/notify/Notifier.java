package dev.sluice.server.notify;

import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.notice.ChannelChecks;
import dev.sluice.core.notice.DeliveryStore;
import dev.sluice.core.notice.Notice;
import dev.sluice.core.notice.Outbox;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The outbox. Any process may post to it; those that {@link #start} it deliver. */
public final class Notifier implements Outbox, ChannelChecks, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Notifier.class);
    private static final int MAX_PENDING = 1000;

    /** Longer than a month, so that a notice about a monthly budget is not posted twice. */
    private static final Duration REMEMBERED = Duration.ofDays(35);

    private final DeliveryStore store;
    private final Supplier<NotificationChannels> channels;
    private final Supplier<PublicUrl> publicUrl;
    private final Courier courier;
    private final Dispatcher dispatcher;

    public Notifier(
            DeliveryStore store,
            Sealer sealer,
            Supplier<NotificationChannels> channels,
            Supplier<PublicUrl> publicUrl,
            Network network) {
        this(new Courier(store, sealer, channels, network, Backoff.USUAL), publicUrl);
    }

    Notifier(Courier courier, Supplier<PublicUrl> publicUrl) {
        this.store = courier.store();
        this.channels = courier.channels();
        this.publicUrl = publicUrl;
        this.courier = courier;
        this.dispatcher = new Dispatcher(store, courier);
    }

    public void start() {
        dispatcher.start();
    }

    @Override
    public void post(Notice notice, Collection<String> names) {
        NotificationChannels configured = channels.get();
        for (String name : names) {
            configured
                    .find(name)
                    .filter(channel -> notice.kind() != Notice.Kind.APPROVAL_CLOSED || channel.tracksIncidents())
                    .ifPresent(channel -> queue(notice, name, null));
        }
    }

    @Override
    public void mail(Notice notice, String address) {
        channels.get().firstEmail().ifPresent(name -> queue(notice, name, address));
    }

    private void queue(Notice notice, String channel, @Nullable String address) {
        Message message = Message.of(notice, channel, address, Instant.now());
        if (store.add(courier.seal(message, channel), MAX_PENDING, dispatcher::wake)
                == DeliveryStore.Added.CHANNEL_FULL) {
            LOG.error("A notification was dropped: channel '{}' already has {} waiting", channel, MAX_PENDING);
        }
    }

    @Override
    public Optional<TestResult> sendTest(String channel) {
        return channels.get().find(channel).map(any -> test(channel));
    }

    private TestResult test(String channel) {
        Notice notice = new Notice(
                Notice.Kind.TEST,
                Randoms.id(),
                "Test notification from Sluice",
                List.of(new Notice.Fact("Channel", channel)),
                "",
                publicUrl.get().resolve("/"));
        try {
            courier.send(Message.of(notice, channel, null, Instant.now()), channel);
            store.attempted(channel, null, Duration.ZERO);
            return new TestResult(true, null);
        } catch (DeliveryException e) {
            store.attempted(channel, e.reason(), e.retryAfter());
            return new TestResult(false, e.reason());
        }
    }

    @Override
    public Map<String, Status> statuses() {
        Map<String, Status> statuses = new LinkedHashMap<>();
        channels.get().names().forEach(name -> statuses.put(name, store.status(name)));
        return statuses;
    }

    public void forgetOld() {
        try {
            store.forget(REMEMBERED);
        } catch (RuntimeException e) {
            LOG.warn("Old notifications were not deleted: {}", e.toString());
        }
    }

    @Override
    public void close() {
        dispatcher.close();
    }
}
