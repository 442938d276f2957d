package dev.sluice.admin.tools;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.activity.Activity;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.catalog.DefinitionStore;
import dev.sluice.core.catalog.StoredDefinition;
import dev.sluice.core.json.Json;

/** Accepts changed definitions on the record, for the command line and for {@link ToolService}. It checks no permission. */
public record Acceptance(DefinitionStore definitions, ActivityLog activity) {
    /** False if the upstream has changed the definition again since it was reviewed. */
    public boolean accept(Actor actor, String server, StoredDefinition reviewed) {
        return activity.logged(
                actor,
                () -> definitions.accept(server, reviewed.tool(), reviewed.latest()),
                accepted -> accepted
                        ? new Activity(
                                "tool.accept",
                                reviewed.tool(),
                                server,
                                Json.MAPPER.readTree(requireNonNullElse(reviewed.recorded(), "null")),
                                Json.MAPPER.readTree(reviewed.latest()))
                        : null);
    }
}
