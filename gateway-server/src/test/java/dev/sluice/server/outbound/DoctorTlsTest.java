package dev.sluice.server.outbound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.server.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoctorTlsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            localhost  | ca_file: ca.pem | pass +reachability\\R
            localhost  | ''              | fail +reachability .*certificate is not trusted
            other.test | ca_file: ca.pem | fail +reachability .*certificate is for another host name
            """)
    void theDoctorSaysWhatIsWrongWithACertificate(String name, String trust, String verdict, @TempDir Path directory)
            throws Exception {
        Pki pki = new Pki();
        pki.writeTo(directory);
        StringWriter report = new StringWriter();
        try (RawServer account =
                new RawServer(pki.server(name), RawServer.always(RawServer.reply("404 Not Found", "")))) {
            Path file = Files.writeString(directory.resolve("sluice.yaml"), """
                    %s
                    servers:
                      warehouse: {url: 'https://localhost:%d/api/v2/databases/AI/schemas/MCP/mcp-servers/ANALYTICS'}
                    """.formatted(trust, account.port()));
            Main.commandLine(Map.of())
                    .setOut(new PrintWriter(report))
                    .execute("snowflake", "doctor", "warehouse", "--config", file.toString());
        }

        assertThat(report.toString()).containsPattern(verdict);
    }
}
