package dev.sluice.distribution.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.clients.Program;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkstationIT {
    @Test
    void aProgramInATerminalGetsItsArgumentsAndWhatIsTyped(@TempDir Path home) throws Exception {
        try (Workstation workstation = new Workstation(home)) {
            Program shell = workstation.startInTerminal(
                    Workstation.onPath("sh"),
                    "-c",
                    "test -t 0 && echo \"$0?\" && read -r reply && echo \"got $reply\"",
                    "who's $there");
            shell.awaitOutput("who's \\$there\\?");
            shell.type("ana");

            assertThat(shell.finish()).contains("got ana");
        }
    }
}
