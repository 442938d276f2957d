package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.store.database.StoreException;
import dev.sluice.store.database.StoreLocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocationTest {
    @TempDir
    Path directory;

    @Test
    void sqlitesFilesAreForTheirOwnerAlone() throws IOException {
        Path data = directory.resolve("my data?#%20");
        try (Store store = open(StoreLocation.sqlite(data))) {
            store.users().named("ana@example.com");
            assertThat(mode(data)).isEqualTo("rwx------");
            for (String file : List.of("sluice.db", "sluice.db-wal", "sluice.db-shm")) {
                assertThat(mode(data.resolve(file))).as(file).isEqualTo("rw-------");
            }
        }
    }

    @Test
    void aFileThatIsNoDatabaseIsNamedAndLeftAlone() throws IOException {
        Path file = Files.writeString(directory.resolve("sluice.db"), "not SQLite ".repeat(100));
        assertThatThrownBy(() -> open(StoreLocation.sqlite(directory)))
                .isInstanceOf(StoreException.class)
                .hasMessageStartingWith("Cannot open the store at " + file)
                .hasMessageContaining("not a database");
        assertThat(file).hasContent("not SQLite ".repeat(100));
    }

    @Test
    void aMissingDatabaseIsNamedWithoutThePassword() throws IOException {
        String url = Backend.postgres("missing").address().replace("@", ":hunter2@");
        assertThatThrownBy(() -> open(StoreLocation.postgres(url)))
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("database \"missing\" does not exist")
                .satisfies(
                        failure -> assertThat(Throwables.getStackTrace(failure)).doesNotContain("hunter2"));
    }

    @Test
    void parametersReachTheDriver() throws IOException, SQLException {
        String url = Backend.POSTGRES.create(directory).address() + "?sslmode=require";
        assertThatThrownBy(() -> open(StoreLocation.postgres(url))).hasMessageContaining("does not support SSL");
    }

    private static Store open(StoreLocation location) {
        return Store.open(location, () -> StoreFixture.KEY, () -> Runnable::run);
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
