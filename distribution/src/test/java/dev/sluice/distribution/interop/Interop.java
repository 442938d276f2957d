package dev.sluice.distribution.interop;

import dev.sluice.distribution.clients.Warehouse;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse for the class. */
abstract class Interop extends AtAWorkstation {
    static Warehouse warehouse;

    @BeforeAll
    static void startWarehouse(@TempDir Path directory) {
        warehouse = Warehouse.start(directory);
    }

    @AfterAll
    static void stopWarehouse() {
        warehouse.close();
    }
}
