package dev.sluice.admin.config;

import dev.sluice.admin.service.Permissions;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.VirtualServer;
import tools.jackson.databind.JsonNode;

/** A virtual server shares its sources' tools, so it belongs to whoever manages all of them. */
final class VirtualServerRights implements Rights {
    @Override
    public boolean sees(Permissions may, Snapshot snapshot, EntryKey key) {
        return manages(may, snapshot, key)
                || snapshot.registry()
                        .mount(key.name())
                        .map(Mount::users)
                        .filter(may::isAmong)
                        .isPresent();
    }

    @Override
    public boolean manages(Permissions may, Snapshot snapshot, EntryKey key) {
        return owns(may, snapshot.sources().value(key));
    }

    @Override
    public boolean owns(Permissions may, JsonNode settings) {
        JsonNode tools = settings.path("tools");
        return tools.isArray()
                && !tools.isEmpty()
                && tools.valueStream()
                        .allMatch(tool -> VirtualServer.sourceIn(tool.asString(""))
                                .filter(may::manages)
                                .isPresent());
    }

    @Override
    public String owners() {
        return "an admin, or a manager of each source,";
    }
}
