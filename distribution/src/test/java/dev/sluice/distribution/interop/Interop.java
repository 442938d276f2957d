package dev.sluice.distribution.interop;

import dev.sluice.distribution.clients.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse for the class, and a new workstation for each test. */
abstract class Interop {
    static Warehouse warehouse;
    Workstation workstation;

    @BeforeAll
    static void startWarehouse(@TempDir Path directory) {
        warehouse = Warehouse.start(directory);
    }

    @AfterAll
    static void stopWarehouse() {
        warehouse.close();
    }

    @BeforeEach
    void openWorkstation(@TempDir Path home) {
        workstation = new Workstation(home);
    }

    @AfterEach
    void closeWorkstation() throws IOException {
        workstation.close();
    }
}
