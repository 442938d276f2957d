package dev.sluice.core.config;

import java.util.List;

/** A setting that cannot be used. The message never repeats a value that may be a secret. */
public final class ConfigException extends RuntimeException {
    private final List<String> path;
    private final String complaint;

    public ConfigException(List<String> path, String complaint) {
        super(path.isEmpty() ? complaint : String.join(".", path) + ": " + complaint);
        this.path = List.copyOf(path);
        this.complaint = complaint;
    }

    /** Keys and list indexes, from the document's root. */
    public List<String> path() {
        return path;
    }

    public String complaint() {
        return complaint;
    }
}
