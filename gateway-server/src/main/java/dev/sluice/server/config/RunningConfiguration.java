package dev.sluice.server.config;

import dev.sluice.admin.config.Differences;
import dev.sluice.admin.config.FileEdition;
import dev.sluice.admin.config.LiveConfiguration;
import dev.sluice.admin.config.SecretReferences;
import dev.sluice.admin.config.Snapshot;
import dev.sluice.admin.config.Sources;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.change.Change;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.config.ConfigException;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Registry;
import dev.sluice.store.config.ConfigurationRows;
import dev.sluice.store.database.StoreException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The configuration in force: the published file merged with the stored entries. Until this process has published, and
 * so in every command but {@code serve}, its own file stands in for the published one, if it was read whole.
 */
public final class RunningConfiguration implements LiveConfiguration, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RunningConfiguration.class);

    private final Configuration started;
    private final ConfigurationRows rows;
    private final ActivityLog activity;
    private final FileWatcher watcher;
    private final List<Hook> hooks = new CopyOnWriteArrayList<>();
    private final List<Consumer<Configuration>> listeners = new CopyOnWriteArrayList<>();

    /** Writers queue here, and not each on a connection of the pool. */
    private final Object writing = new Object();

    private volatile Loaded loaded;
    private volatile boolean published;
    private volatile @Nullable String failure;

    /** Runs inside the transaction of a change, which every store that it calls joins. A throw undoes the change. */
    @FunctionalInterface
    public interface Hook {
        void onChange(Actor actor, Registry before, Registry after);
    }

    private record Loaded(Configuration configuration, Sources sources) {
        Snapshot snapshot() {
            return new Snapshot(configuration.registry(), sources);
        }
    }

    public RunningConfiguration(Configuration started, ConfigurationRows rows, ActivityLog activity) {
        this.started = started;
        this.rows = rows;
        this.activity = activity;
        this.watcher = new FileWatcher(started.file(), this::publish);
        Sources stored = SourceRows.decode(rows.read());
        this.loaded = blaming(started.file(), () -> read(withOwnFile(stored)));
    }

    /** Throws {@link StoreException} while a newer configuration exists that this process could not load. */
    public Configuration configuration() {
        return usable().configuration();
    }

    /** For what decides nothing. */
    public Configuration lastGood() {
        return loaded.configuration();
    }

    public boolean isCurrent() {
        return failure == null;
    }

    @Override
    public Snapshot current() {
        return usable().snapshot();
    }

    @Override
    public Status status() {
        return watcher.status(loaded.sources().file());
    }

    public void duringChange(Hook hook) {
        hooks.add(hook);
    }

    /** The listener hears of each later snapshot, before the revision moves. It must be brief and not write to the store. */
    public void onSnapshot(Consumer<Configuration> listener) {
        listeners.add(listener);
    }

    /** Publishes this process's file, and from now on each edit to it. */
    public void publishAndWatch() {
        publish(started.file());
        watcher.start(() -> {
            if (!isCurrent()) {
                reload();
            }
        });
    }

    /** The store tells its listeners before its revision moves, so no decision is confirmed under the old snapshot. */
    public void follow(Revisions revisions) {
        revisions.onChange(change -> {
            if (change.affects(Change.Kind.CONFIGURATION, "")) {
                reload();
                watcher.retry();
            }
        });
        reload();
    }

    @Override
    public Snapshot change(Actor actor, Function<Snapshot, Sources> edit) {
        return write(stored -> {
            Loaded before = read(stored);
            return commit(actor, stored, Optional.of(before), edit.apply(before.snapshot()));
        });
    }

    @Override
    public void close() {
        watcher.close();
    }

    private void publish(ConfigFile file) {
        blaming(
                file,
                () -> write(stored -> commit(Actor.FILE, stored, readable(stored), stored.withFile(file.edition()))));
    }

    private Snapshot write(Function<Sources, Loaded> transaction) {
        synchronized (writing) {
            Loaded after = activity.atomically(() -> transaction.apply(SourceRows.decode(rows.read())));
            published = true;
            reload(after);
            return after.snapshot();
        }
    }

    private Loaded commit(Actor actor, Sources stored, Optional<Loaded> before, Sources edited) {
        Loaded after = read(SecretReferences.settle(stored, edited));
        if (!after.sources().equals(stored)) {
            rows.replace(SourceRows.encode(stored), SourceRows.encode(after.sources()));
            Differences.between(stored, after.sources()).forEach(change -> activity.record(actor, change));
            before.ifPresent(old -> followUp(
                    actor, old.configuration().registry(), after.configuration().registry()));
        }
        return after;
    }

    private static Set<String> mountNames(Registry registry) {
        return registry.mounts().stream().map(Mount::name).collect(Collectors.toSet());
    }

    private void followUp(Actor actor, Registry before, Registry after) {
        if (actor.equals(Actor.FILE)) {
            rows.departures().afterFileEdit(mountNames(before), mountNames(after));
        } else {
            rows.departures().afterApiEdit(mountNames(before), mountNames(after));
        }
        hooks.forEach(hook -> hook.onChange(actor, before, after));
    }

    private void reload() {
        reload(loaded);
    }

    /** The candidate spares reading again what has just been validated. */
    private synchronized void reload(Loaded candidate) {
        try {
            Sources stored = SourceRows.decode(rows.readOutsideThePool());
            Sources sources = published ? stored : withOwnFile(stored);
            if (!sources.equals(loaded.sources())) {
                loaded = sources.equals(candidate.sources()) ? candidate : read(sources);
                listeners.forEach(listener -> listener.accept(loaded.configuration()));
            }
            failure = null;
        } catch (RuntimeException e) {
            String cause = String.valueOf(e.getMessage());
            if (!cause.equals(failure)) {
                LOG.error(
                        "The published configuration cannot be loaded, so requests are refused until it can: {}",
                        cause);
            }
            failure = cause;
        }
    }

    private Loaded usable() {
        if (!isCurrent()) {
            throw new StoreException("This process could not load the latest configuration");
        }
        return loaded;
    }

    private Sources withOwnFile(Sources stored) {
        if (!started.file().isWhole()) {
            if (stored.file().equals(FileEdition.NONE)) {
                throw new SetupException("No gateway has published a configuration to this store.");
            }
            return stored;
        }
        return SecretReferences.settle(stored, stored.withFile(started.file().edition()));
    }

    private Loaded read(Sources sources) {
        Loaded known = loaded;
        return known != null && known.sources().equals(sources)
                ? known
                : new Loaded(started.with(sources.document()), sources);
    }

    /** What another release published must not keep this one from replacing it. */
    private Optional<Loaded> readable(Sources stored) {
        try {
            return Optional.of(read(stored));
        } catch (ConfigException e) {
            return Optional.empty();
        }
    }

    private static <T> T blaming(ConfigFile file, Supplier<T> merge) {
        try {
            return merge.get();
        } catch (ConfigException e) {
            throw new SetupException("%s: does not fit what is stored through the API: %s"
                    .formatted(file.where(e.path()), e.getMessage()));
        }
    }
}
