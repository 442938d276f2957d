package dev.sluice.store.log;

import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Ledger;
import dev.sluice.core.log.Settlement;
import dev.sluice.store.change.ChangeFeed;
import dev.sluice.store.database.Database;
import dev.sluice.store.database.StoreException;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The call path's side of the store. Revisions are confirmed by the thread that admits calls, in the same batches. */
public final class SqlLedger implements Ledger, Revisions, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SqlLedger.class);
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final Duration LAST_FLUSH = Duration.ofSeconds(15);

    private final Supplier<Executor> callersLoop;
    private final CallIds ids;
    private final Inbox inbox = new Inbox();
    private final ChangeFeed feed = new ChangeFeed();
    private final Health health = new Health();
    private final AtomicLong dropped = new AtomicLong();
    private final ScheduledExecutorService timer;
    private final Node node;
    private final Thread writer;

    /** Takes a slot, ends the calls that dead processes left open, and starts writing. */
    @SuppressWarnings("FutureReturnValueIgnored") // the timer is stopped as a whole
    public SqlLedger(Database database, Supplier<Executor> callersLoop, InstantSource clock) {
        this.callersLoop = callersLoop;
        this.ids = new CallIds(clock);
        this.node = new Node(database, ids);
        try {
            feed.catchUp(node.session());
        } catch (SQLException | IOException | RuntimeException e) {
            node.leave();
            throw new StoreException("Cannot open the call log at " + database.dialect(), e);
        }
        this.writer = daemon(new LogWriter(database.dialect(), inbox, node, feed, health), "sluice-store-writer");
        this.timer = Executors.newSingleThreadScheduledExecutor(task -> daemon(task, "sluice-store-timer"));
        writer.start();
        timer.scheduleWithFixedDelay(this::tick, POLL.toMillis(), POLL.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public CompletableFuture<Long> admit(CallEntry entry, long revision, List<Claim> claims) {
        return ask(revision, entry, claims);
    }

    @Override
    public void settle(Settlement settlement, List<Claim> claims) {
        tell(new Job.Settle(settlement, claims));
    }

    @Override
    public long refuse(CallEntry entry, CallEnding ending) {
        long id = ids.next();
        tell(new Job.Refuse(id, entry, ending));
        return id;
    }

    @Override
    public void repeat(long id) {
        tell(new Job.Repeat(id));
    }

    @Override
    public long known() {
        return feed.known();
    }

    @Override
    public CompletableFuture<Void> confirm(long revision) {
        return ask(revision, null, List.of()).thenAccept(noId -> {});
    }

    @Override
    public void onChange(Consumer<Change> listener) {
        feed.onChange(listener);
    }

    public boolean isHealthy() {
        return health.isGood();
    }

    public int openCalls() {
        return node.openCount();
    }

    /** Writes what is queued. Calls that are still open become {@code outcome_unknown}. */
    @Override
    public void close() {
        inbox.close();
        try {
            writer.join(LAST_FLUSH.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        timer.shutdownNow();
    }

    private CompletableFuture<Long> ask(long revision, @Nullable CallEntry entry, List<Claim> claims) {
        Job.Waiter waiter = new Job.Waiter(revision, entry, claims, callersLoop.get());
        if (!inbox.offer(waiter, waiter.loop)) {
            waiter.failNow(new StoreException(inbox.isClosed() ? "The store is closed" : "The store's queue is full"));
        }
        return waiter.answer;
    }

    private void tell(Job job) {
        if (!inbox.offer(job, callersLoop.get())) {
            dropped.incrementAndGet();
        }
    }

    /** On a thread of its own, so that callers hear back even while the writer is stuck. */
    private void tick() {
        inbox.requestPoll();
        List<Job.Waiter> overdue = inbox.overdue(PATIENCE);
        if (!overdue.isEmpty()) {
            StoreException late =
                    new StoreException("The store did not answer within %d s".formatted(PATIENCE.toSeconds()));
            overdue.forEach(waiter -> waiter.failNow(late));
        }
        long lost = dropped.getAndSet(0);
        if (lost > 0) {
            LOG.warn("{} refusals were not logged, because the store's queue was full", lost);
        }
    }

    private static Thread daemon(Runnable task, String name) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
