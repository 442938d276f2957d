package dev.sluice.server.notify;

import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.sluice.core.config.Section;
import dev.sluice.core.crypto.MasterKeys;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.json.Json;
import dev.sluice.core.notice.ChannelChecks;
import dev.sluice.core.notice.Notice;
import dev.sluice.server.outbound.Egress;
import dev.sluice.server.outbound.JdkOutbound;
import dev.sluice.store.Store;
import dev.sluice.store.database.StoreLocation;
import dev.sluice.store.notice.SqlDeliveryStore;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** A notifier on a real SQLite store, which a class's tests share by giving their channels different names. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class NotifierFixture {
    static final URI LINK = URI.create("https://sluice.example.com/approvals/42");
    static final String RIGHT_TO_LEFT = Character.toString(0x202E);

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    final List<String> log = new CopyOnWriteArrayList<>();
    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            log.add(event.getFormattedMessage());
        }
    };
    private final Sealer sealer = new Sealer(new byte[Sealer.KEY_BYTES]);
    private final List<Notifier> notifiers = new ArrayList<>();
    private volatile NotificationChannels channels = read("{}");

    Path directory;
    Store store;
    Notifier notifier;

    @BeforeAll
    void openStore(@TempDir Path directory) {
        this.directory = directory;
        store = Store.open(
                StoreLocation.sqlite(directory.resolve("data")),
                () -> new MasterKeys(List.of(new byte[Sealer.KEY_BYTES])),
                () -> Runnable::run);
        appender.start();
        logger().addAppender(appender);
    }

    @BeforeEach
    void createNotifier() {
        log.clear();
        notifier = notifier(Egress.of(null, Map.of()), Duration.ofHours(1));
    }

    @AfterEach
    void closeNotifiers() {
        notifiers.forEach(Notifier::close);
        notifiers.clear();
    }

    @AfterAll
    void closeStore() {
        logger().detachAppender(appender);
        store.close();
    }

    Notifier notifier(Egress egress, Duration patience) {
        Notifier another = new Notifier(
                new Courier(
                        new SqlDeliveryStore(store.database()),
                        sealer,
                        () -> channels,
                        new Network(new JdkOutbound(egress), () -> egress.tls().join()),
                        new Backoff(Duration.ofMillis(20), Duration.ofMillis(100), patience)),
                () -> PublicUrl.of(LINK.resolve("/")));
        notifiers.add(another);
        return another;
    }

    void configure(String entries) {
        channels = read(entries);
    }

    /** The entries of {@code channels}, in JSON with single quotes. */
    static NotificationChannels read(String entries) {
        return Section.read(
                Json.MAPPER.readTree("{\"channels\":" + entries.replace('\'', '"') + "}"), NotificationChannels::read);
    }

    static Notice request(String topic, String quote) {
        return notice(Notice.Kind.APPROVAL_REQUESTED, topic, quote);
    }

    static Notice notice(Notice.Kind kind, String topic, String quote) {
        return new Notice(
                kind,
                topic,
                "Ana asks to run run_sql",
                List.of(new Notice.Fact("Tool", "run_sql"), new Notice.Fact("Policy", "raw-sql")),
                quote,
                LINK);
    }

    ChannelChecks.Status status(String channel) {
        return notifier.statuses().get(channel);
    }

    void awaitEmpty(String channel) {
        until(() -> status(channel).pending() == 0 && status(channel).lastAttemptAt() != null);
    }

    static void until(Callable<Boolean> condition) {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(20)).until(condition);
    }

    private static ch.qos.logback.classic.Logger logger() {
        return (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("dev.sluice.server.notify");
    }
}
