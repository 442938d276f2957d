package dev.sluice.core.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.registry.ToolSetting;
import java.util.Objects;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A tool's behavioural annotations, with the protocol's defaults filled in: unless it says so, a tool is destructive. */
public record Hints(boolean readOnly, boolean destructive, boolean idempotent, boolean openWorld) {
    static final Set<String> KEYS = Set.of("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint");

    static Hints of(JsonNode annotations) {
        boolean readOnly = annotations.path("readOnlyHint").booleanValue(false);
        return new Hints(
                readOnly,
                !readOnly && annotations.path("destructiveHint").booleanValue(true),
                annotations.path("idempotentHint").booleanValue(false),
                annotations.path("openWorldHint").booleanValue(true));
    }

    Hints orStricter(Hints other) {
        return new Hints(
                readOnly && other.readOnly,
                destructive || other.destructive,
                idempotent && other.idempotent,
                openWorld || other.openWorld);
    }

    /** A tool that was wrongly called read-only has said nothing about what it destroys. */
    Hints overriddenBy(ToolSetting setting) {
        boolean nowReadOnly =
                requireNonNullElse(setting.readOnly(), readOnly && !Objects.equals(setting.destructive(), true));
        boolean nowDestructive = requireNonNullElse(setting.destructive(), !nowReadOnly && (destructive || readOnly));
        return new Hints(nowReadOnly, nowDestructive, idempotent, openWorld);
    }

    JsonText writeOver(RawJson annotations) {
        return ObjectText.copyOf(annotations, KEYS::contains)
                .put("readOnlyHint", readOnly)
                .put("destructiveHint", destructive)
                .put("idempotentHint", idempotent)
                .put("openWorldHint", openWorld);
    }
}
