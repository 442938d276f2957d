package dev.sluice.server.config;

import dev.sluice.admin.config.Documents;
import dev.sluice.admin.config.FileEdition;
import dev.sluice.admin.config.LiveConfiguration;
import dev.sluice.store.database.StoreException;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes edits to the file and to the files that it refers to. It polls, since file events miss mounted volumes. An
 * edit is taken once the files have come to rest, and only if it changes what this process last published.
 */
final class FileWatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FileWatcher.class);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final int POLLS_AT_REST = 2;
    private static final int POLLS_AT_REST_IF_CUT_SHORT = 12;

    private final ConfigFile started;
    private final Consumer<ConfigFile> publisher;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("sluice-config", true));

    private volatile State state;
    private volatile boolean retry;

    // For the timer's thread alone.
    private Stamps tried;
    private Map<Path, String> lastPoll = Map.of();
    private int pollsAtRest;

    private record State(
            ConfigFile good, Instant loadedAt, @Nullable String error) {}

    FileWatcher(ConfigFile started, Consumer<ConfigFile> publisher) {
        this.started = started;
        this.publisher = publisher;
        this.state = new State(started, Instant.now(), null);
        this.tried = started.stamps();
    }

    void start(Runnable beforeEachPoll) {
        var unused = timer.scheduleWithFixedDelay(
                () -> {
                    beforeEachPoll.run();
                    poll();
                },
                POLL.toMillis(),
                POLL.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    /** An edit that did not fit the stored entries may do so now. */
    void retry() {
        retry = state.error() != null;
    }

    LiveConfiguration.Status status(FileEdition inForce) {
        State now = state;
        return new LiveConfiguration.Status(
                started.where(List.of()),
                now.loadedAt(),
                now.error(),
                restartNeeded(now.good()),
                now.good().edition().equals(inForce));
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void poll() {
        Map<Path, String> now = tried.now();
        pollsAtRest = now.equals(lastPoll) ? Math.min(pollsAtRest + 1, POLLS_AT_REST_IF_CUT_SHORT) : 0;
        lastPoll = now;
        if ((retry || !now.equals(tried.then())) && pollsAtRest >= POLLS_AT_REST) {
            load();
        }
    }

    private void load() {
        Stamps stamps = new Stamps();
        retry = false;
        try {
            ConfigFile file = started.readAgain(stamps);
            boolean wasWrittenMeanwhile =
                    !tried.now().equals(lastPoll) || !stamps.now().equals(stamps.then());
            if (wasWrittenMeanwhile || (file.looksCutShort(state.good()) && pollsAtRest < POLLS_AT_REST_IF_CUT_SHORT)) {
                return;
            }
            take(file);
        } catch (RuntimeException e) {
            retry |= e instanceof StoreException;
            refuse(String.valueOf(e.getMessage()));
        }
        tried = stamps;
    }

    private void take(ConfigFile file) {
        Configuration.read(file);
        if (!file.edition().equals(state.good().edition())) {
            publisher.accept(file);
        }
        state = new State(file, Instant.now(), null);
        LOG.info("Loaded {}", file.where(List.of()));
        if (!restartNeeded(file).isEmpty()) {
            LOG.warn("The change to {} takes a restart", String.join(", ", restartNeeded(file)));
        }
    }

    private void refuse(String error) {
        if (!error.equals(state.error())) {
            LOG.error("The edit was not taken, and the last good configuration still runs. {}", error);
        }
        state = new State(state.good(), state.loadedAt(), error);
    }

    private List<String> restartNeeded(ConfigFile file) {
        return Documents.differingKeys(started.processSettings(), file.processSettings());
    }
}
