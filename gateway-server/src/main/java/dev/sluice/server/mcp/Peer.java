package dev.sluice.server.mcp;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ProtocolVersion;
import dev.sluice.core.problem.Excerpt;
import org.jspecify.annotations.Nullable;

/**
 * The client behind a message.
 *
 * @param name what it calls itself
 * @param session tells one user's processes apart; empty if it has none
 */
record Peer(ProtocolVersion version, @Nullable String name, String session) {
    private static final int MAX_NAME = 100;

    static @Nullable String name(RawJson clientInfo) {
        String name = clientInfo.get("name").string();
        String version = clientInfo.get("version").string();
        return name == null ? null : shorten(version == null ? name : name + "/" + version);
    }

    static String shorten(String name) {
        return Excerpt.of(name, MAX_NAME);
    }
}
