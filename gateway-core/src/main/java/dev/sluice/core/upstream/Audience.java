package dev.sluice.core.upstream;

import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.LogLevel;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The client whose call it is, for what an upstream says to it before the result. */
public interface Audience {
    /** Hears nothing, and can be asked nothing. */
    Audience NONE = new Audience() {
        @Override
        public Set<Ability> abilities() {
            return Set.of();
        }

        @Override
        public @Nullable LogLevel logLevel() {
            return null;
        }

        @Override
        public void log(RawJson params) {}

        @Override
        public CompletableFuture<RawJson> ask(RawJson requests) {
            throw new IllegalStateException("Nobody can be asked");
        }
    };

    /** Those that the client declared and the server's entry exposes. */
    Set<Ability> abilities();

    /** Null if it wants no log messages. */
    @Nullable
    LogLevel logLevel();

    void log(RawJson params);

    /**
     * Asks for input, in the shapes of {@code inputRequests} and {@code inputResponses} whatever the revision. It fails
     * with an {@link RpcException} if the client would not answer, and with a {@link ProblemException} to end the call.
     */
    CompletableFuture<RawJson> ask(RawJson requests);
}
