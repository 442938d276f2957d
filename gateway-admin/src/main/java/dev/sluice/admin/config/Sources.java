package dev.sluice.admin.config;

import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.json.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** All that a configuration is made from. Neither this nor the JSON in it is ever changed. */
public record Sources(FileEdition file, Map<EntryKey, StoredEntry> entries, Map<SecretKey, StoredSecret> secrets) {
    /** The file takes over each stored entry that it declares, so that an export can be pasted into it. */
    public Sources withFile(FileEdition next) {
        Map<String, Set<String>> declared = new HashMap<>();
        Map<EntryKey, StoredEntry> rest = new TreeMap<>(entries);
        rest.keySet()
                .removeIf(key ->
                        declared.computeIfAbsent(key.section(), next::names).contains(key.name()));
        return new Sources(next, rest, secrets);
    }

    /** Null deletes it. */
    Sources withEntry(EntryKey key, @Nullable JsonNode value) {
        Map<EntryKey, StoredEntry> next = new TreeMap<>(entries);
        next.compute(key, (any, old) -> value == null ? null : new StoredEntry(value, Randoms.id()));
        return new Sources(file, next, secrets);
    }

    /** Null deletes it. */
    Sources withSecret(SecretKey key, @Nullable Secret value) {
        Map<SecretKey, StoredSecret> next = new HashMap<>(secrets);
        next.compute(key, (any, old) -> value == null ? null : StoredSecret.of(value));
        return new Sources(file, entries, next);
    }

    Set<String> names(String section) {
        Set<String> names = file.names(section);
        entries.keySet().stream().filter(key -> key.section().equals(section)).forEach(key -> names.add(key.name()));
        return names;
    }

    /** An entry of a mapping, from either source, with the file's references expanded. Not for showing. */
    JsonNode value(EntryKey key) {
        StoredEntry stored = entries.get(key);
        return stored != null
                ? stored.value()
                : file.expanded().path(key.section()).path(key.name());
    }

    /** The stored entries, as the file would declare them. */
    public ObjectNode export() {
        return withEntries(FileEdition.NONE);
    }

    /** The one document that is validated and run. It holds the values of secrets. */
    public ObjectNode document() {
        ObjectNode document = withEntries(file);
        SecretReferences.resolve(document, this);
        return document;
    }

    private ObjectNode withEntries(FileEdition base) {
        ObjectNode document = (ObjectNode) base.expanded().deepCopy();
        for (EntryKind kind : EntryKinds.ALL) {
            if (kind.isList() && document.path(kind.section()).isString()) {
                document.set(kind.section(), Json.array().add(document.get(kind.section())));
            }
        }
        entries.forEach((key, entry) -> {
            if (EntryKinds.of(key.section()).filter(EntryKind::isList).isPresent()) {
                document.withArrayProperty(key.section()).add(key.name());
            } else {
                document.withObjectProperty(key.section()).set(key.name(), entry.value());
            }
        });
        return document;
    }
}
