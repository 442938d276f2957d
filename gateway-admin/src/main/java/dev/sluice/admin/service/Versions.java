package dev.sluice.admin.service;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps one person's edit from silently undoing another's. */
public final class Versions {
    private Versions() {}

    /**
     * Refuses a write that was not made on the current version.
     *
     * @param current null if there is nothing yet
     * @param seen the version that the writer last read, if any
     */
    public static void require(@Nullable String current, @Nullable String seen) {
        if (current != null && seen == null) {
            throw new AdminException(428, "This exists already. Read it, and send its version in If-Match.");
        }
        if (!Objects.equals(current, seen)) {
            throw new AdminException(412, "This has changed since you read it. Read it again, and redo your change.");
        }
    }
}
