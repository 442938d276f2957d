package dev.sluice.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A process under measurement, pinned to its core. It stops when this one does. */
final class Proxy implements AutoCloseable {
    private static final String CORE = System.getenv().getOrDefault("PROXY_CORE", "0");
    private static final Duration START_LIMIT = Duration.ofMinutes(1);

    private final Process process;
    private final URI endpoint;
    private final Duration startUp;

    /** Returns once {@code ready} says so. */
    Proxy(URI endpoint, Path log, Callable<Boolean> ready, String... command) throws Exception {
        List<String> pinned = Stream.concat(Stream.of("taskset", "-c", CORE), Stream.of(command))
                .toList();
        long began = System.nanoTime();
        this.endpoint = endpoint;
        this.process = new ProcessBuilder(pinned)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        while (!isReady(ready)) {
            if (!process.isAlive() || System.nanoTime() - began > START_LIMIT.toNanos()) {
                throw new IllegalStateException("%s did not start:%n%s".formatted(command[0], Files.readString(log)));
            }
            Thread.sleep(10);
        }
        this.startUp = Duration.ofNanos(System.nanoTime() - began);
    }

    private static boolean isReady(Callable<Boolean> ready) throws Exception {
        try {
            return ready.call();
        } catch (IOException notListening) {
            return false;
        }
    }

    URI endpoint() {
        return endpoint;
    }

    Duration startUp() {
        return startUp;
    }

    /** User and system time of every thread, which the JDK reads from /proc. */
    Duration cpu() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    /** The part of {@link #cpu} that went to the JIT compilers. */
    Duration compiling() throws IOException {
        long nanos = 0;
        try (Stream<Path> threads = Files.list(proc("task"))) {
            for (Path thread : threads.toList()) {
                try {
                    if (Files.readString(thread.resolve("comm")).contains("CompilerThre")) {
                        nanos += Long.parseLong(
                                Files.readString(thread.resolve("schedstat")).replaceFirst("(?s) .*", ""));
                    }
                } catch (NoSuchFileException ended) {
                    // A thread that has just ended is compiling no more.
                }
            }
        }
        return Duration.ofNanos(nanos);
    }

    long peakResidentBytes() throws IOException {
        return Files.readAllLines(proc("status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    private Path proc(String file) {
        return Path.of("/proc", String.valueOf(process.pid()), file);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().completeOnTimeout(process, 15, TimeUnit.SECONDS).join().destroyForcibly();
    }
}
