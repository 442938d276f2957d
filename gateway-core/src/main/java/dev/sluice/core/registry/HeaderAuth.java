package dev.sluice.core.registry;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import java.util.regex.Pattern;

/** One fixed header. */
public record HeaderAuth(String name, Secret value) implements StandingAuth {
    static final String TYPE = "header";

    private static final Pattern NAME =
            Pattern.compile("(?i)(?!(host|accept|connection|content-.*|transfer-encoding|mcp-.*)$)[a-z0-9_-]+");
    private static final Pattern VALUE = Pattern.compile("[ -~]+");

    static HeaderAuth read(Section auth) {
        HeaderAuth header =
                new HeaderAuth(auth.get("name", Values::text, "Authorization"), auth.get("value", Secret::parse));
        if (!NAME.matcher(header.name).matches()) {
            throw auth.error("name", "must be a header name that HTTP and MCP leave free, as in X-Api-Key");
        }
        if (!VALUE.matcher(header.value.reveal()).matches()) {
            throw auth.error("value", "must be printable ASCII on one line");
        }
        return header;
    }

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public Secret secret() {
        return value;
    }
}
