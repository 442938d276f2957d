package dev.sluice.server.mcp;

import dev.sluice.core.mcp.LogLevel;
import dev.sluice.core.mcp.RpcException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a legacy session has asked to hear. Unlike the session itself, this is known to one process only. */
final class Preferences {
    static final int MAX_RESOURCES = 100;

    /** For a client without a session, which cannot change them. */
    static final Preferences NONE = new Preferences();

    private static final int MAX_URI = 4_096;

    private volatile Set<String> resources = Set.of();
    private volatile LogLevel logLevel = LogLevel.DEBUG;

    Set<String> resources() {
        return resources;
    }

    LogLevel logLevel() {
        return logLevel;
    }

    void setLogLevel(LogLevel level) {
        logLevel = level;
    }

    synchronized void subscribe(String uri) {
        if (uri.length() > MAX_URI || (resources.size() >= MAX_RESOURCES && !resources.contains(uri))) {
            throw tooManyResources();
        }
        resources = Stream.concat(resources.stream(), Stream.of(uri)).collect(Collectors.toUnmodifiableSet());
    }

    synchronized void unsubscribe(@Nullable String uri) {
        resources = resources.stream().filter(other -> !other.equals(uri)).collect(Collectors.toUnmodifiableSet());
    }

    static RpcException tooManyResources() {
        return RpcException.invalidParams("A client may subscribe to %d resources, with URIs of up to %d characters."
                .formatted(MAX_RESOURCES, MAX_URI));
    }
}
