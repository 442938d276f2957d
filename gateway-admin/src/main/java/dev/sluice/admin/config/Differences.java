package dev.sluice.admin.config;

import dev.sluice.core.activity.Activity;
import dev.sluice.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A change of the configuration, as the activity log tells it. */
public final class Differences {
    private Differences() {}

    public static List<Activity> between(Sources before, Sources after) {
        List<Activity> changes = new ArrayList<>();
        if (!before.file().equals(after.file())) {
            changes.add(ofFile(before.file(), after.file()));
        }
        for (EntryKey key : changed(before.entries(), after.entries(), StoredEntry::version)) {
            StoredEntry old = before.entries().get(key);
            StoredEntry now = after.entries().get(key);
            String noun = EntryKinds.of(key.section())
                    .map(EntryKind::noun)
                    .orElse(key.section())
                    .replace(' ', '_');
            String verb = old == null
                    ? "create"
                    : now != null
                            ? "update"
                            : after.file().names(key.section()).contains(key.name()) ? "move_to_file" : "delete";
            changes.add(new Activity(
                    noun + "." + verb,
                    key.name(),
                    key.server(),
                    old == null ? null : old.value(),
                    now == null ? null : now.value()));
        }
        for (SecretKey key : changed(before.secrets(), after.secrets(), StoredSecret::version)) {
            StoredSecret now = after.secrets().get(key);
            changes.add(new Activity(
                    now == null ? "secret.delete" : "secret.set",
                    key.owner() + "/" + key.name(),
                    key.owner().server(),
                    version(before.secrets().get(key)),
                    version(now)));
        }
        return changes;
    }

    /** Only the entries that differ. One whose secret alone has changed is there, and reads the same on both sides. */
    private static Activity ofFile(FileEdition before, FileEdition after) {
        return new Activity("file.load", "file", null, partsNotIn(after, before), partsNotIn(before, after));
    }

    private static JsonNode partsNotIn(FileEdition other, FileEdition file) {
        ObjectNode parts = Json.object();
        file.expanded().forEachEntry((section, value) -> {
            Predicate<Function<JsonNode, JsonNode>> differs =
                    part -> !part.apply(file.expanded()).equals(part.apply(other.expanded()))
                            || !part.apply(file.written()).equals(part.apply(other.written()));
            if (value.isObject()) {
                value.propertyNames().stream()
                        .filter(name ->
                                differs.test(document -> document.path(section).path(name)))
                        .forEach(name -> parts.withObjectProperty(section).set(name, file.shown(section, name)));
            } else if (differs.test(document -> document.path(section))) {
                parts.set(section, file.shown(section, null));
            }
        });
        return parts;
    }

    private static <K, V> List<K> changed(Map<K, V> before, Map<K, V> after, Function<V, String> version) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(key -> !Optional.ofNullable(before.get(key))
                        .map(version)
                        .equals(Optional.ofNullable(after.get(key)).map(version)))
                .toList();
    }

    private static @Nullable JsonNode version(@Nullable StoredSecret secret) {
        return secret == null ? null : Json.object().put("version", secret.version());
    }
}
