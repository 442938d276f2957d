package dev.sluice.core.pause;

import dev.sluice.core.async.Memo;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.identity.User;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The pauses in force, cached. */
public final class Pauses {
    private static final String ALL = "";

    private final PauseStore store;
    private final Executor storeWork;
    private final Memo<String, List<Pause>> cache = new Memo<>(1);
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    public Pauses(PauseStore store, Revisions revisions, Executor storeWork) {
        this.store = store;
        this.storeWork = storeWork;
        revisions.onChange(change -> {
            if (change.affects(Change.Kind.PAUSES, ALL)) {
                cache.evict(ALL);
                listeners.forEach(Runnable::run);
            }
        });
    }

    /** With no tool, finds only a pause that stops the whole server for the user. */
    public CompletableFuture<Optional<Pause>> find(String server, @Nullable String tool, User user) {
        return cache.get(
                        ALL,
                        () -> CompletableFuture.supplyAsync(
                                () -> store.all().stream()
                                        .map(PauseStore.Entry::pause)
                                        .toList(),
                                storeWork))
                .thenApply(pauses -> pauses.isEmpty()
                        ? Optional.empty()
                        : pauses.stream()
                                .filter(pause -> pause.covers(server, tool, user))
                                .findFirst());
    }

    /** Called on the store's thread. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }
}
