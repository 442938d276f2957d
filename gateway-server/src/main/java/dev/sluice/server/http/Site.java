package dev.sluice.server.http;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What a listener serves. */
public interface Site {
    Endpoint endpoint(String path);

    /** Why the request may not be served at all, if so. Asked before its body is read. */
    @Nullable
    String objection(Exchange exchange);

    int maxBodyBytes();

    /** Whether the request comes with a good token. Asked before a large body is read, to choose whose room it takes. */
    default CompletableFuture<Boolean> knowsSender(Exchange exchange) {
        return CompletableFuture.completedFuture(false);
    }

    /** Whether the reply is settled whatever the body says, which then need not be kept. */
    default boolean ignoresBody(Exchange exchange) {
        return false;
    }

    default Toll toll(String path) {
        return Toll.NOTHING;
    }
}
