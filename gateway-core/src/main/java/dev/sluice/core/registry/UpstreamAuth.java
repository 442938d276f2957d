package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Connector;
import java.net.URI;
import java.util.function.Function;

/** How Sluice proves itself to a server. */
public sealed interface UpstreamAuth permits UpstreamAuth.None, HeaderAuth, OAuthSettings {
    UpstreamAuth NONE = new None();

    record None() implements UpstreamAuth {}

    enum Type {
        NONE,
        HEADER,
        OAUTH
    }

    static UpstreamAuth read(Section auth, Connector connector, URI serverUrl, Function<String, URI> urls) {
        return switch (auth.get("type", Values.oneOf(Type.class))) {
            case NONE -> NONE;
            case HEADER -> HeaderAuth.read(auth);
            case OAUTH -> OAuthSettings.read(auth, connector, serverUrl, urls);
        };
    }
}
