package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.mcp.Feature;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How Sluice speaks to a server, and what besides tools it lets through. */
public record Protocol(Era era, Set<Feature> expose) {
    static final Protocol DEFAULT = new Protocol(Era.AUTO, Set.of());

    public enum Era {
        /** Found out by asking. */
        AUTO,
        /** With a handshake, up to 2025-11-25. */
        LEGACY,
        /** Stateless, from 2026-07-28. */
        MODERN
    }

    /** Only a server of no particular kind is asked: Snowflake is known to shake hands. */
    static Protocol read(Section server, Connector connector) {
        return new Protocol(
                server.get(
                        "protocol",
                        Values.oneOf(Era.class),
                        connector.equals(Connector.GENERIC) ? Era.AUTO : Era.LEGACY),
                Set.copyOf(server.list("expose", Values.oneOf(Feature.class))));
    }

    /** Null stands for tools, which need no exposing. */
    public boolean exposes(@Nullable Feature feature) {
        return feature == null || expose.contains(feature);
    }
}
