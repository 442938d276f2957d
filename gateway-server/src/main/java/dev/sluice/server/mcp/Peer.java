package dev.sluice.server.mcp;

import dev.sluice.core.call.Visit;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.Feature;
import dev.sluice.core.mcp.LogLevel;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.ProtocolVersion;
import dev.sluice.core.problem.Excerpt;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The client behind a message.
 *
 * @param name what it calls itself
 * @param session tells one user's processes apart; empty if it has none
 */
record Peer(
        ProtocolVersion version,
        @Nullable String name,
        String session,
        Set<Ability> abilities,
        Preferences preferences) {
    private static final int MAX_NAME = 100;

    Peer(ProtocolVersion version, @Nullable String name, Set<Ability> abilities) {
        this(version, name, "", abilities, Preferences.NONE);
    }

    /** What an upstream may ask this client for. */
    Set<Ability> abilitiesAt(Visit visit) {
        return abilities.stream()
                .filter(ability -> visit.exposes(ability.feature()))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Null if it gets no log messages. A modern client gets none unless the request asks. */
    @Nullable
    LogLevel logLevel(Visit visit, Message request) {
        if (!visit.exposes(Feature.LOGGING)) {
            return null;
        }
        if (!version.isModern()) {
            return preferences.logLevel();
        }
        RawJson asked = request.meta(Mcp.LOG_LEVEL);
        return asked.isNull() ? null : LogLevel.askedFor(asked);
    }

    static @Nullable String name(RawJson clientInfo) {
        String name = clientInfo.get("name").string();
        String version = clientInfo.get("version").string();
        return name == null ? null : shorten(version == null ? name : name + "/" + version);
    }

    static String shorten(String name) {
        return Excerpt.of(name, MAX_NAME);
    }
}
