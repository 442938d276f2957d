package dev.sluice.admin.config;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Permissions;
import dev.sluice.admin.service.Slice;
import dev.sluice.admin.service.Versions;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Member;
import dev.sluice.core.json.Json;
import dev.sluice.core.problem.Excerpt;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and edits entries of any kind. A write's permissions are checked inside its transaction. */
public final class EntryService {
    private final LiveConfiguration configuration;

    public EntryService(LiveConfiguration configuration) {
        this.configuration = configuration;
    }

    public Slice<Entry> list(Member member, EntryKind kind, Paging paging) {
        View view = new View(configuration.current(), member, kind);
        Slice<String> names =
                paging.byKey(view.names.stream().filter(view::sees).toList(), name -> name);
        return new Slice<>(names.items().stream().map(view::entry).toList(), names.next());
    }

    public Entry get(Member member, EntryKind kind, String name) {
        View view = new View(configuration.current(), member, kind);
        view.requireVisible(name);
        return view.entry(name);
    }

    /** Creates the entry if no version is given, and otherwise replaces that version. */
    public Entry put(Member member, EntryKind kind, String name, @Nullable String version, ObjectNode settings) {
        return write(member, kind, name, view -> {
            if (view.sees(name)) {
                return view.edited(name, version, old -> settings);
            }
            view.requireOwner("create", view.names.contains(name) ? Json.object() : settings);
            Versions.require(null, version);
            try {
                Values.name(name);
            } catch (IllegalArgumentException e) {
                throw kind.key(Excerpt.of(name, 80)).error(List.of(), String.valueOf(e.getMessage()));
            }
            return settings;
        });
    }

    public Entry patch(Member member, EntryKind kind, String name, @Nullable String version, JsonNode patch) {
        return edit(member, kind, name, version, old -> Documents.patched(old, patch));
    }

    /** The edit must leave its argument as it is. */
    public Entry edit(
            Member member, EntryKind kind, String name, @Nullable String version, UnaryOperator<JsonNode> edit) {
        return write(member, kind, name, view -> view.edited(name, version, edit));
    }

    public void delete(Member member, EntryKind kind, String name, @Nullable String version) {
        configuration.change(Actor.of(member), snapshot -> {
            View view = new View(snapshot, member, kind);
            view.requireVisible(name);
            view.requireOwner("delete", snapshot.sources().value(kind.key(name)));
            Versions.require(view.stored(name).version(), version);
            return snapshot.sources().withEntry(kind.key(name), null);
        });
    }

    private Entry write(Member member, EntryKind kind, String name, Function<View, JsonNode> settings) {
        Snapshot after = configuration.change(Actor.of(member), snapshot -> {
            JsonNode value = settings.apply(new View(snapshot, member, kind));
            if (kind.isList() && !value.isEmpty()) {
                throw kind.key(name).error(List.of(), "has no settings; send {}");
            }
            return snapshot.sources().withEntry(kind.key(name), value);
        });
        return new View(after, member, kind).entry(name);
    }

    /** One kind in one snapshot, for one member. */
    private static final class View {
        private final Snapshot snapshot;
        private final Permissions may;
        private final EntryKind kind;
        private final Set<String> names;

        View(Snapshot snapshot, Member member, EntryKind kind) {
            this.snapshot = snapshot;
            this.may = snapshot.permissions(member);
            this.kind = kind;
            this.names = snapshot.sources().names(kind.section());
        }

        boolean sees(String name) {
            return names.contains(name) && (may.isAdmin() || kind.rights().sees(may, snapshot, kind.key(name)));
        }

        boolean manages(String name) {
            return may.isAdmin() || kind.rights().manages(may, snapshot, kind.key(name));
        }

        void requireVisible(String name) {
            if (!sees(name)) {
                throw AdminException.notFound(kind.noun(), name);
            }
        }

        boolean owns(JsonNode settings) {
            return may.isAdmin() || kind.rights().owns(may, settings);
        }

        void requireOwner(String verb, JsonNode settings) {
            if (!owns(settings)) {
                throw AdminException.forbidden(
                        "Only %s may %s %s.".formatted(kind.rights().owners(), verb, kind.plural()));
            }
        }

        Entry entry(String name) {
            StoredEntry stored = snapshot.sources().entries().get(kind.key(name));
            JsonNode settings =
                    stored != null ? stored.value() : snapshot.sources().file().shown(kind.section(), name);
            return new Entry(
                    name,
                    stored == null ? null : stored.version(),
                    !manages(name) ? null : settings.isObject() ? settings : Json.object());
        }

        StoredEntry stored(String name) {
            StoredEntry stored = snapshot.sources().entries().get(kind.key(name));
            if (stored == null) {
                throw AdminException.conflict(
                        "The configuration file declares the %s '%s', so it is read-only here. Edit the file."
                                .formatted(kind.noun(), name));
            }
            return stored;
        }

        JsonNode edited(String name, @Nullable String version, UnaryOperator<JsonNode> edit) {
            requireVisible(name);
            if (!manages(name)) {
                throw AdminException.forbidden("Only an admin or a manager of '%s' may change it.".formatted(name));
            }
            StoredEntry stored = stored(name);
            Versions.require(stored.version(), version);
            JsonNode after = edit.apply(stored.value());
            List<String> reserved = owns(after) ? List.of() : kind.rights().reserved(stored.value(), after);
            if (!reserved.isEmpty()) {
                throw AdminException.forbidden("Only an admin may make this change to %s."
                        .formatted(Excerpt.of(String.join(", ", reserved), 300)));
            }
            return after;
        }
    }
}
