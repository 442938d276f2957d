package dev.sluice.core.http;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** The one client for requests off the call path. It owns the proxy and the trusted authorities. */
@FunctionalInterface
public interface Outbound {
    Duration TIMEOUT = Duration.ofSeconds(15);
    int MAX_REPLY_BYTES = 1 << 20;

    /**
     * Sends once and follows no redirect.
     *
     * @throws IOException with a message that names the cause, also past {@link #TIMEOUT} or {@link #MAX_REPLY_BYTES}
     */
    HttpResponse<byte[]> send(HttpRequest request) throws IOException;
}
