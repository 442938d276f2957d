package dev.sluice.distribution.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.FakeUpstream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every release opens what each earlier one wrote. */
class UpgradeTest {
    static List<Path> releases() throws IOException {
        try (Stream<Path> releases = Files.list(Releases.DIRECTORY)) {
            return releases.toList();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void itsLogTokensConsentsApprovalsAndSecretsStillWork(Path release, @TempDir Path directory) throws IOException {
        Files.copy(
                release.resolve("sluice.db"),
                Files.createDirectory(directory.resolve("data")).resolve("sluice.db"));
        String token = Files.readString(release.resolve("token")).strip();
        try (FakeUpstream upstream = new FakeUpstream("echo", "drop");
                Replica replica = new Replica(directory, Releases.YAML)) {
            assertThat(replica.calls())
                    .extracting(call -> call.at("/arguments/text").asString(""))
                    .contains("before the upgrade");
            replica.start(Releases.reaching(upstream));

            assertThat(replica.client("warehouse", token)
                            .call("drop", Releases.APPROVED)
                            .succeeded())
                    .isTrue();
            assertThat(replica.client("stored", token).call("echo", Map.of()).succeeded())
                    .isTrue();

            assertThat(upstream.calls())
                    .extracting(call -> call.headers().getFirst("Authorization"))
                    .containsExactly("Bearer anas-access", "Bearer stored-secret");
        }
    }
}
