package dev.sluice.server.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The files that a configuration was read from, each as it was just before. */
final class Stamps {
    private final Map<Path, String> seen = new ConcurrentHashMap<>();

    void note(Path file) {
        seen.computeIfAbsent(file, Stamps::stamp);
    }

    Map<Path, String> then() {
        return Map.copyOf(seen);
    }

    Map<Path, String> now() {
        return seen.keySet().stream().collect(Collectors.toMap(file -> file, Stamps::stamp));
    }

    /** Follows links, so that it sees a mounted volume's link being turned to a new file. */
    private static String stamp(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.size() + " " + attributes.lastModifiedTime() + " "
                    + Files.isReadable(file);
        } catch (IOException e) {
            return "absent";
        }
    }
}
