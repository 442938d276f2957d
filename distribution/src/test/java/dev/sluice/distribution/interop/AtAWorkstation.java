package dev.sluice.distribution.interop;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A new workstation for each test. */
abstract class AtAWorkstation {
    Workstation workstation;

    @BeforeEach
    void openWorkstation(@TempDir Path home) {
        workstation = new Workstation(home);
    }

    @AfterEach
    void closeWorkstation() throws IOException {
        workstation.close();
    }
}
