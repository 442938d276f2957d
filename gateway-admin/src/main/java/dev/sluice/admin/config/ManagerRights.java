package dev.sluice.admin.config;

import dev.sluice.admin.service.Permissions;
import dev.sluice.core.config.Section;
import dev.sluice.core.identity.Principals;
import dev.sluice.core.json.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What managers may change. These are lists of what is allowed, so any other key, present or future, is for admins. */
enum ManagerRights implements Rights {
    SERVERS {
        @Override
        public boolean sees(Permissions may, Snapshot snapshot, EntryKey key) {
            return may.sees(key.name());
        }

        @Override
        public boolean manages(Permissions may, Snapshot snapshot, EntryKey key) {
            return may.manages(key.name());
        }
    },

    SERVER_GROUPS {
        @Override
        public boolean sees(Permissions may, Snapshot snapshot, EntryKey key) {
            return Stream.of("users", "managers", "approvers")
                    .anyMatch(role -> may.isAmong(holders(snapshot, key, role)));
        }

        @Override
        public boolean manages(Permissions may, Snapshot snapshot, EntryKey key) {
            return may.isAmong(holders(snapshot, key, "managers"));
        }
    };

    @Override
    public List<String> reserved(JsonNode before, JsonNode after) {
        return within(before, after, (key, old, now) -> switch (key) {
            case "access" ->
                within(old, now, (role, was, is) -> allowedIf(role.equals("users") || role.equals("managers")));
            case "tools" -> within(old, now, (tool, was, is) -> within(was, is, ManagerRights::ofTool));
            default -> allowedIf(key.equals("new_tools"));
        });
    }

    /** Policies hold calls by these two hints, so a manager may only move them towards caution. */
    private static List<String> ofTool(String key, JsonNode before, JsonNode after) {
        return allowedIf(
                switch (key) {
                    case "enabled", "description", "alias", "users" -> true;
                    case "read_only" -> isNoLooser(before, after, "false", "true");
                    case "destructive" -> isNoLooser(before, after, "true", "false");
                    default -> false;
                });
    }

    private static boolean isNoLooser(JsonNode before, JsonNode after, String cautious, String loose) {
        return after.asString("").equals(cautious) || before.asString("").equals(loose);
    }

    private interface Rule {
        /** The reserved paths below a key that has changed. The empty path is the key itself. */
        List<String> reserved(String key, JsonNode before, JsonNode after);
    }

    private static List<String> within(JsonNode before, JsonNode after, Rule rule) {
        return Documents.differingKeys(before, after).stream()
                .flatMap(key -> rule.reserved(key, before.path(key), after.path(key)).stream()
                        .map(below -> below.isEmpty() ? key : key + "." + below))
                .toList();
    }

    private static List<String> allowedIf(boolean allowed) {
        return allowed ? List.of() : List.of("");
    }

    private static Principals holders(Snapshot snapshot, EntryKey group, String role) {
        JsonNode written = snapshot.sources().value(group).path("access").get(role);
        return Section.read(
                Json.object().set(role, written),
                access -> snapshot.registry().directory().principals(access, role));
    }
}
