package dev.sluice.core.pause;

import java.time.Instant;
import java.util.List;

/** Blocks. Each change is fully synced, and moves the revision. */
public interface PauseStore {
    record Entry(Pause pause, String by, Instant at, String reason) {}

    List<Entry> all();

    /** False if it was paused already. */
    boolean add(Entry entry);

    /** False if it was not paused. */
    boolean remove(Pause pause);
}
