package dev.sluice.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.log.Outcome;
import dev.sluice.core.log.Settlement;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CrashTest extends StoreFixture {
    private final List<Process> children = new ArrayList<>();

    /** A process that admits a call for each line it reads, and settles those that start with "done". */
    static final class Gateway {
        private Gateway() {}

        public static void main(String[] arguments) {
            Store store = Store.open(Backend.locate(arguments[0]), () -> KEY, () -> Runnable::run);
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(tool -> {
                long id = admit(store, tool);
                if (tool.startsWith("done")) {
                    store.ledger().settle(new Settlement(id, OK, true), List.of());
                    flush(store);
                }
                System.out.println(tool);
            });
        }
    }

    @AfterEach
    void killChildren() throws InterruptedException {
        for (Process child : children) {
            child.destroyForcibly().waitFor();
        }
    }

    @Test
    void onlyAKilledProcesssOpenCallsBecomeUnknown() throws Exception {
        Process first = start();
        Process second = start();
        call(first, "old");
        call(first, "done");
        call(second, "other");
        await().until(() -> count("nodes WHERE open_calls <> ''") == 2);
        call(first, "recent");
        assertThat(outcomes(store())).as("a command beside live gateways").doesNotContainValue(Outcome.OUTCOME_UNKNOWN);

        first.destroyForcibly().waitFor();
        await("the other replica ends them").until(() -> count("endings") == 3);
        assertThat(outcomes(store()))
                .isEqualTo(Map.of(
                        "old",
                        Outcome.OUTCOME_UNKNOWN,
                        "recent",
                        Outcome.OUTCOME_UNKNOWN,
                        "done",
                        Outcome.OK,
                        "other",
                        Outcome.RUNNING));

        second.destroyForcibly().waitFor();
        await("a command with no gateway running")
                .until(() -> outcomes(store()).get("other") == Outcome.OUTCOME_UNKNOWN);
    }

    @Test
    void theNextStartEndsThem() throws Exception {
        store();
        Process gateway = start();
        call(gateway, "open");
        gateway.destroyForcibly().waitFor();
        admit(store(), "next");
        await().until(() -> count("endings") == 1);
        assertThat(outcomes(store())).isEqualTo(Map.of("open", Outcome.OUTCOME_UNKNOWN, "next", Outcome.RUNNING));
    }

    private Process start() throws IOException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dslf4j.internal.verbosity=ERROR",
                        "-Dorg.sqlite.tmpdir=" + directory, // a killed process leaves its native library behind
                        "-cp",
                        System.getProperty("java.class.path"),
                        Gateway.class.getName(),
                        place.address())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        children.add(child);
        return child;
    }

    private static void call(Process gateway, String tool) throws IOException {
        gateway.outputWriter(UTF_8).append(tool).append('\n').flush();
        assertThat(gateway.inputReader(UTF_8).readLine()).isEqualTo(tool);
    }

    private int count(String rows) throws SQLException {
        try (Connection connection = place.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT count(*) FROM " + rows)) {
            result.next();
            return result.getInt(1);
        }
    }
}
