package dev.sluice.distribution.faults;

import dev.sluice.distribution.clients.Program;
import java.io.IOException;
import java.nio.file.Path;

/** A gateway's memory as the JDK and the system see it, in KiB. The live heap is what a full collection leaves. */
record Footprint(long liveHeap, long resident) {
    /** The sizes that {@code bin/sluice serve} asks for, under a fixed ceiling. */
    static final String[] SMALL_HEAP = {"-Xmx256m", "-Xms64m", "-Xmn40m", "-Dio.netty.leakDetection.level=disabled"};

    static Footprint of(Replica replica, Path directory) throws IOException, InterruptedException {
        String histogram = run(directory, Replica.tool("jcmd"), replica.pid(), "GC.class_histogram")
                .strip();
        return new Footprint(
                Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) >> 10,
                Long.parseLong(
                        run(directory, "ps", "-o", "rss=", "-p", replica.pid()).strip()));
    }

    static String run(Path directory, String... command) throws IOException, InterruptedException {
        try (Program program = new Program(new ProcessBuilder(command), directory)) {
            return program.finish();
        }
    }

    @Override
    public String toString() {
        return "%.1f MiB of live heap, %d MiB resident".formatted(liveHeap / 1024.0, resident >> 10);
    }
}
