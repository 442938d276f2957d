package dev.sluice.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Runs a command to its end. */
final class Program {
    private Program() {}

    interface Reader<T> {
        T read(InputStream output) throws IOException;
    }

    static String output(String... command) throws IOException {
        return run(output -> new String(output.readAllBytes(), UTF_8).strip(), command);
    }

    static <T> T run(Reader<T> reader, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command);
        // Those options are for the gateway, and may start a profiler.
        builder.environment().remove("JAVA_OPTS");
        Process process = builder.start();
        CompletableFuture<String> errors = CompletableFuture.supplyAsync(
                () -> process.errorReader(UTF_8).lines().collect(Collectors.joining("\n")));
        T result = reader.read(process.getInputStream());
        if (process.onExit().join().exitValue() != 0) {
            throw new IllegalStateException(errors.join());
        }
        return result;
    }
}
