package dev.sluice.store;

import dev.sluice.core.async.Futures;
import dev.sluice.core.change.Change;
import dev.sluice.core.connector.Login;
import dev.sluice.core.crypto.MasterKeys;
import dev.sluice.core.identity.User;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.log.Outcome;
import dev.sluice.store.database.StoreLocation;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class's tests on both databases, each test on an empty one. */
@ParameterizedClass
@EnumSource(Backend.class)
public abstract class StoreFixture {
    public static final MasterKeys KEY = new MasterKeys(List.of(new byte[32]));
    protected static final User ANA = new User("u1", "ana@example.com");
    protected static final CallEnding OK = new CallEnding(Outcome.OK, null, Duration.ofMillis(12), "01b2-query");
    protected static final CallEnding REFUSED = new CallEnding(Outcome.POLICY, "No access.", Duration.ZERO, null);

    @Parameter
    protected Backend backend;

    @TempDir
    protected Path directory;

    protected Backend.Place place;
    protected final ExecutorService loop = Executors.newSingleThreadExecutor(task -> new Thread(task, "loop"));

    private final List<Store> opened = new CopyOnWriteArrayList<>();
    private Store store;

    @BeforeEach
    void createDatabase() throws IOException, SQLException {
        place = backend.create(directory);
    }

    @AfterEach
    void closeStores() {
        opened.forEach(Store::close);
        loop.shutdownNow();
    }

    protected synchronized Store store() {
        if (store == null) {
            store = open();
        }
        return store;
    }

    /** Another instance on the same database. */
    protected Store open() {
        return open(place.location());
    }

    protected Store open(StoreLocation location) {
        Store another = Store.open(location, () -> KEY, () -> loop);
        opened.add(another);
        return another;
    }

    protected static CallEntry entry(String tool) {
        return entry(tool, "{\"sql\":\"select 'é😀'\"}");
    }

    protected static CallEntry entry(String tool, String arguments) {
        return new CallEntry(
                ANA,
                List.of("analysts", "finance"),
                "laptop",
                "claude-code",
                "warehouse",
                tool,
                arguments,
                new Login("ANA", "ANALYST"));
    }

    protected static long admit(Store store, String tool) {
        return Futures.await(store.ledger().admit(entry(tool), store.revisions().known(), List.of()));
    }

    /** Waits for all that is queued: jobs commit in order. */
    protected static void flush(Store store) {
        Futures.await(store.revisions().catchUp());
    }

    protected static List<LoggedCall> calls(Store store) {
        return calls(store, CallHistory.Filter.ALL);
    }

    protected static List<LoggedCall> calls(Store store, CallHistory.Filter filter) {
        List<LoggedCall> calls = new ArrayList<>();
        store.history().forEach(filter, calls::add);
        return calls;
    }

    protected static Map<String, Outcome> outcomes(Store store) {
        return calls(store).stream()
                .collect(Collectors.toMap(
                        call -> call.entry().tool(), call -> call.ending().outcome()));
    }

    /** What the store's listeners hear because of the action. */
    protected List<Change> changesBy(Runnable action) {
        flush(store());
        List<Change> heard = new CopyOnWriteArrayList<>();
        store().revisions().onChange(heard::add);
        action.run();
        flush(store());
        return List.copyOf(heard);
    }

    /** Starts eight contenders at the same moment. */
    protected static <T> List<T> race(IntFunction<T> contender) {
        int count = 8;
        ExecutorService threads = Executors.newFixedThreadPool(count);
        Phaser start = new Phaser(count);
        try {
            List<CompletableFuture<T>> results = IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.supplyAsync(
                            () -> {
                                start.arriveAndAwaitAdvance();
                                return contender.apply(i);
                            },
                            threads))
                    .toList();
            return results.stream().map(Futures::await).toList();
        } finally {
            threads.shutdown();
        }
    }
}
