package dev.sluice.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EntrypointTest {
    @Test
    void itClearsUnpackedLibrariesAndNothingElse(@TempDir Path data, @TempDir Path bin)
            throws IOException, InterruptedException {
        Path store = Files.createFile(data.resolve("sluice.db"));
        Path library = Files.createFile(data.resolve("sqlite-3.54.1.0-004f2130-libsqlitejdbc.so"));
        Path sluice = Files.writeString(bin.resolve("sluice"), "#!/bin/sh\n");
        assertThat(sluice.toFile().setExecutable(true)).isTrue();
        ProcessBuilder entrypoint = new ProcessBuilder("sh", "../docker/entrypoint", "serve");
        entrypoint.environment().put("SLUICE_TMP_DIR", data.toString());
        entrypoint.environment().put("PATH", bin + ":" + System.getenv("PATH"));

        assertThat(entrypoint.start().waitFor()).isZero();

        assertThat(store).exists();
        assertThat(library).doesNotExist();
    }
}
