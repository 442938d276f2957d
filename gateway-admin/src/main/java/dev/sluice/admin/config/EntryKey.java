package dev.sluice.admin.config;

import dev.sluice.core.config.ConfigException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names an entry, as in {@code servers.warehouse}. */
public record EntryKey(String section, String name) implements Comparable<EntryKey> {
    @Override
    public int compareTo(EntryKey other) {
        return Comparator.comparing(EntryKey::section)
                .thenComparing(EntryKey::name)
                .compare(this, other);
    }

    ConfigException error(List<String> inside, String complaint) {
        return new ConfigException(
                Stream.concat(Stream.of(section, name), inside.stream()).toList(), complaint);
    }

    /** The server whose managers may read of changes to this entry. */
    @Nullable
    String server() {
        return section.equals("servers") ? name : null;
    }

    @Override
    public String toString() {
        return section + "." + name;
    }
}
