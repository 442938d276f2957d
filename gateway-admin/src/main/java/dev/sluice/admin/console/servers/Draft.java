package dev.sluice.admin.console.servers;

import dev.sluice.admin.config.Entry;
import dev.sluice.admin.config.EntryKind;
import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.console.FieldException;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.service.AdminException;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An entry in a form. A new one has no name yet. */
public record Draft(EntryKind kind, String name, @Nullable String version, JsonNode settings) {
    static Draft blank(EntryKind kind) {
        return new Draft(kind, "", null, Json.object());
    }

    /** The entry that the address names. */
    public static Draft of(PageRequest request, EntryService entries, EntryKind kind) {
        Entry entry = entries.get(request.member(), kind, request.path("name"));
        if (entry.settings() == null) {
            throw AdminException.forbidden("Only an admin or a manager of '%s' may do this.".formatted(entry.name()));
        }
        return new Draft(kind, entry.name(), entry.version(), entry.settings());
    }

    public boolean isNew() {
        return name.isEmpty();
    }

    public boolean isInFile() {
        return !isNew() && version == null;
    }

    public String shown(String key) {
        return FormPatch.shown(settings, key);
    }

    /** Gives the entry's name. */
    String save(PageRequest request, EntryService entries, ObjectNode edited) {
        if (!isNew()) {
            return entries.put(request.member(), kind, name, request.field("version"), edited)
                    .name();
        }
        try {
            return entries.put(request.member(), kind, request.field("name", Values::name), null, edited)
                    .name();
        } catch (AdminException e) {
            throw e.status() == 409 || e.status() == 428 ? new FieldException("name", "is taken") : e;
        }
    }

    Response delete(PageRequest request, EntryService entries) {
        entries.delete(request.member(), kind, name, request.field("version"));
        return request.done(Link.to("servers"), "Deleted %s.".formatted(name));
    }
}
