package dev.sluice.store.database;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where the store is. Its {@code toString} holds no password. */
public final class StoreLocation {
    private final Dialect dialect;

    private StoreLocation(Dialect dialect) {
        this.dialect = dialect;
    }

    public static StoreLocation sqlite(Path dataDir) {
        return new StoreLocation(new Sqlite(dataDir.toAbsolutePath()));
    }

    /** Reads {@code postgresql://user:password@host:5432/name}, or throws {@link IllegalArgumentException}. */
    public static StoreLocation postgres(String url) {
        return new StoreLocation(new Postgres(PostgresUrl.parse(url)));
    }

    /** Whether there is a SQLite store in the directory already. */
    public static boolean sqliteExists(Path dataDir) {
        return new Sqlite(dataDir).holdsStore();
    }

    public static Path sqliteFile(Path dataDir) {
        return new Sqlite(dataDir).file();
    }

    Dialect dialect() {
        return dialect;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoreLocation location && dialect.equals(location.dialect);
    }

    @Override
    public int hashCode() {
        return dialect.hashCode();
    }

    @Override
    public String toString() {
        return dialect.toString();
    }
}
