package dev.sluice.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class MainTest {
    private final StringWriter errors = new StringWriter();
    private final CommandLine command = Main.commandLine(Map.of()).setErr(new PrintWriter(errors, true));

    @Test
    void anArgumentThatTheLocaleGarbledIsRefused() {
        assertThat(Main.run(command, "pause", "--user", "j\ufffdrg@example.com"))
                .isEqualTo(1);
        assertThat(errors.toString()).contains("LC_ALL");
    }

    @Test
    void outputThatIsLostIsAFailure() {
        assertThat(Main.run(command.setOut(new PrintWriter(new PipedWriter())), "--version"))
                .isEqualTo(1);
        assertThat(errors.toString()).contains("could not be written");
    }
}
