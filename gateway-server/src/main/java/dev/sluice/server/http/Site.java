package dev.sluice.server.http;

import org.jspecify.annotations.Nullable;

/** What a listener serves. */
public interface Site {
    Endpoint endpoint(String path);

    /** Why the request may not be served at all, if so. Asked before its body is read. */
    @Nullable
    String objection(Exchange exchange);

    int maxBodyBytes();
}
