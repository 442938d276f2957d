package dev.sluice.admin.config;

import dev.sluice.admin.service.Permissions;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What those who are not admins may do with the entries of one kind. By default, nothing. */
interface Rights {
    Rights ADMINS_ONLY = new Rights() {};

    /** Whether they may know that it exists. */
    default boolean sees(Permissions may, Snapshot snapshot, EntryKey key) {
        return manages(may, snapshot, key);
    }

    /** Whether they may read it, and make the edits that {@link #reserved} leaves them. */
    default boolean manages(Permissions may, Snapshot snapshot, EntryKey key) {
        return false;
    }

    /** Whether they may create, delete and freely edit an entry with these settings. */
    default boolean owns(Permissions may, JsonNode settings) {
        return false;
    }

    default String owners() {
        return "an admin";
    }

    /** The keys that an edit changes although only an admin may. */
    default List<String> reserved(JsonNode before, JsonNode after) {
        return Documents.differingKeys(before, after);
    }
}
