package dev.sluice.core.catalog;

import java.util.List;

/** Each write moves the revision, and is fully synced. */
public interface DefinitionStore {
    List<StoredDefinition> definitions(String server);

    /** Nobody else writes while the work runs. */
    void atomically(Runnable work);

    /** Sets each {@code latest}, and sets {@code recorded} only where there is none yet. */
    void save(String server, List<StoredDefinition> seen);

    /** Records the latest definition in place of the old one, provided that it is still the one that was reviewed. */
    boolean accept(String server, String tool, String reviewed);
}
