package dev.sluice.server.config;

import dev.sluice.admin.config.EntryKey;
import dev.sluice.admin.config.FileEdition;
import dev.sluice.admin.config.SecretKey;
import dev.sluice.admin.config.Sources;
import dev.sluice.admin.config.StoredEntry;
import dev.sluice.admin.config.StoredSecret;
import dev.sluice.core.config.Secret;
import dev.sluice.core.json.Json;
import dev.sluice.store.database.StoreException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Sources as the store's rows: {@code file}, {@code entry/SECTION/NAME} and {@code secret/SECTION/OWNER/NAME}. */
final class SourceRows {
    private SourceRows() {}

    static Map<String, String> encode(Sources sources) {
        Map<String, String> rows = new HashMap<>();
        rows.put(
                "file",
                Json.object()
                        .set("written", sources.file().written())
                        .set("expanded", sources.file().expanded())
                        .toString());
        sources.entries()
                .forEach((key, entry) -> rows.put(
                        String.join("/", "entry", key.section(), key.name()),
                        Json.object()
                                .put("version", entry.version())
                                .set("value", entry.value())
                                .toString()));
        sources.secrets()
                .forEach((key, secret) -> rows.put(
                        String.join(
                                "/",
                                "secret",
                                key.owner().section(),
                                key.owner().name(),
                                key.name()),
                        Json.object()
                                .put("version", secret.version())
                                .put("value", secret.value().reveal())
                                .put("destination", secret.destination())
                                .toString()));
        return rows;
    }

    static Sources decode(Map<String, String> rows) {
        FileEdition file = FileEdition.NONE;
        Map<EntryKey, StoredEntry> entries = new TreeMap<>();
        Map<SecretKey, StoredSecret> secrets = new HashMap<>();
        for (Map.Entry<String, String> row : rows.entrySet()) {
            String[] name = row.getKey().split("/", -1);
            JsonNode json = Json.MAPPER.readTree(row.getValue());
            switch (name[0]) {
                case "file" -> file = new FileEdition(json.get("written"), json.get("expanded"));
                case "entry" ->
                    entries.put(
                            new EntryKey(name[1], name[2]),
                            new StoredEntry(
                                    json.get("value"), json.get("version").stringValue()));
                case "secret" ->
                    secrets.put(
                            new SecretKey(new EntryKey(name[1], name[2]), name[3]),
                            new StoredSecret(
                                    new Secret(json.get("value").stringValue()),
                                    json.get("version").stringValue(),
                                    json.get("destination").stringValue(null)));
                default -> throw new StoreException("The stored configuration is from a newer release of Sluice.");
            }
        }
        return new Sources(file, entries, secrets);
    }
}
