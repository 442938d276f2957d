package dev.sluice.distribution.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A child process. What it prints goes to files, so that it never blocks and every failure can quote it. */
public final class Program implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final String name;
    private final Path out;
    private final Path err;
    private final Process process;

    public Program(ProcessBuilder command, Path directory) throws IOException {
        name = command.command().get(0);
        out = Files.createTempFile(directory, "program", ".out");
        err = Files.createTempFile(directory, "program", ".err");
        process =
                command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    /** Waits for the first match in its standard output. End the pattern with what ends the text, such as a space. */
    public MatchResult awaitOutput(String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        await(regex + " from " + name)
                .atMost(PATIENCE)
                .until(() -> !process.isAlive() || pattern.matcher(read(out)).find());
        assertThat(read(out)).as("%s", transcript()).containsPattern(pattern);
        return pattern.matcher(read(out)).results().findFirst().orElseThrow();
    }

    public long pid() {
        return process.pid();
    }

    public void type(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Ends its input, waits for it to succeed, and returns its standard output. */
    public String finish() throws IOException, InterruptedException {
        assertThat(awaitExit()).as("%s", transcript()).isZero();
        return read(out);
    }

    /** Ends its input, and returns its exit code. */
    public int awaitExit() throws IOException, InterruptedException {
        process.getOutputStream().close();
        boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        assertThat(ended).as("the end of %s", transcript()).isTrue();
        return process.exitValue();
    }

    /** Sends SIGTERM to this one process, and returns its exit code. */
    public int stop() throws IOException, InterruptedException {
        process.toHandle().destroy();
        return awaitExit();
    }

    public String transcript() throws IOException {
        return "%s, which printed:%n%s%s".formatted(name, read(out), read(err));
    }

    @Override
    public void close() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    /** Lenient, because the last character may be half written. */
    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
