package dev.sluice.core.mcp;

import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.RawJson;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The revisions that Sluice speaks, newest first. */
public enum ProtocolVersion {
    V2026_07_28("2026-07-28"),
    V2025_11_25("2025-11-25"),
    V2025_06_18("2025-06-18"),
    V2025_03_26("2025-03-26");

    public static final ProtocolVersion NEWEST_LEGACY = V2025_11_25;

    private static final Map<String, ProtocolVersion> BY_ID =
            Stream.of(values()).collect(Collectors.toUnmodifiableMap(ProtocolVersion::id, version -> version));

    private final String id;

    ProtocolVersion(String id) {
        this.id = id;
    }

    public static Optional<ProtocolVersion> of(@Nullable String id) {
        return id == null ? Optional.empty() : Optional.ofNullable(BY_ID.get(id));
    }

    public static JsonText all() {
        return new ArrayText(
                Stream.of(values()).map(version -> RawJson.of(version.id)).toList());
    }

    public String id() {
        return id;
    }

    /** Stateless: no handshake and no session, and every request describes its client. */
    public boolean isModern() {
        return this == V2026_07_28;
    }

    public boolean hasBatches() {
        return this == V2025_03_26;
    }
}
