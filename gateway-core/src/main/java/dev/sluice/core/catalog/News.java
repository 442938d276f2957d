package dev.sluice.core.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.registry.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** What one listing adds to a server's stored definitions. */
final class News {
    /** Bounds what an upstream that keeps inventing tools can make Sluice store. */
    static final int MAX_BYTES_PER_SERVER = 5 << 20;

    private static final int LEAST_BYTES = 1 << 10;

    final List<StoredDefinition> definitions = new ArrayList<>();
    int leftOut;

    private final Server server;
    private long room = MAX_BYTES_PER_SERVER;

    News(Server server, Map<String, JsonNode> listed, Map<String, Definition> known) {
        this.server = server;
        known.values().forEach(definition -> room -= weight(definition.stored().latest()));
        listed.forEach((name, json) -> {
            Definition before = known.get(name);
            if (before == null) {
                addNew(name, json.toString());
            } else {
                addKnown(before, json);
            }
        });
    }

    private void addNew(String name, String json) {
        if (makeRoom(name, weight(json))) {
            definitions.add(new StoredDefinition(name, json, isOn(name) ? json : null));
        }
    }

    private void addKnown(Definition before, JsonNode listed) {
        String name = before.name();
        // Whoever switched the tool on saw the definition from before this listing.
        String reviewed = before.stored().latest();
        String changed = before.changedTo(listed);
        if (changed != null && !makeRoom(name, weight(changed) - weight(reviewed))) {
            changed = before.cautionedBy(listed);
        }
        if (changed != null || (!before.isRecorded() && isOn(name))) {
            definitions.add(
                    new StoredDefinition(name, requireNonNullElse(changed, reviewed), isOn(name) ? reviewed : null));
        }
    }

    private boolean makeRoom(String name, long bytes) {
        if (bytes > Math.max(0, room) && !server.tools().isNamed(name)) {
            leftOut++;
            return false;
        }
        room -= bytes;
        return true;
    }

    private boolean isOn(String name) {
        return server.tools().of(name).enabled();
    }

    private static long weight(String json) {
        return Math.max(LEAST_BYTES, json.length());
    }
}
