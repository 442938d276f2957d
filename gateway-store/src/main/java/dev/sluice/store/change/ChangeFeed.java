package dev.sluice.store.change;

import dev.sluice.core.change.Change;
import dev.sluice.core.config.Values;
import dev.sluice.store.database.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells this process's listeners what any process has changed. One thread at a time catches up. */
public final class ChangeFeed {
    private static final Logger LOG = LoggerFactory.getLogger(ChangeFeed.class);
    private static final Map<String, Change.Kind> KINDS =
            Stream.of(Change.Kind.values()).collect(Collectors.toMap(Values::label, kind -> kind));

    private final List<Consumer<Change>> listeners = new CopyOnWriteArrayList<>();
    private volatile long known;

    public long known() {
        return known;
    }

    public void onChange(Consumer<Change> listener) {
        listeners.add(listener);
    }

    /** Returns the store's revision, once the listeners have heard of everything up to it. */
    public long catchUp(Session session) throws SQLException {
        long revision;
        try (ResultSet row = session.prepared("SELECT revision FROM store").executeQuery()) {
            row.next();
            revision = row.getLong(1);
        }
        if (revision != known) {
            changesUpTo(revision, session).forEach(this::announce);
            known = revision;
        }
        return revision;
    }

    /** The count is off if some were pruned, or if the store was restored from a backup. */
    private List<Change> changesUpTo(long revision, Session session) {
        List<Change> changes = session.handle()
                .select(
                        "SELECT kind, subject FROM changes WHERE revision > ? AND revision <= ? ORDER BY revision",
                        known,
                        revision)
                .map((row, context) -> change(row.getString("kind"), row.getString("subject")))
                .list();
        return changes.size() == revision - known ? changes : List.of(Change.EVERYTHING);
    }

    /** During an upgrade, a newer replica may publish a kind that this one does not know. */
    private static Change change(String label, String key) {
        Change.Kind kind = KINDS.get(label);
        return kind == null ? Change.EVERYTHING : new Change(kind, key);
    }

    private void announce(Change change) {
        for (Consumer<Change> listener : listeners) {
            try {
                listener.accept(change);
            } catch (RuntimeException e) {
                LOG.error("A listener failed on a change of kind {}", change.kind(), e);
            }
        }
    }
}
