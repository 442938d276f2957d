package dev.sluice.auth.client;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** Gets a document from a host that a stranger has named. Blocks. */
@FunctionalInterface
public interface Fetcher {
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Reply(int status, List<String> cacheControl, byte[] body) {}

    /**
     * Connects to one of these addresses, and does not look the name up again. Follows no redirect.
     *
     * @throws IOException with a message that names the cause
     */
    Reply get(URI url, List<InetAddress> addresses, Duration timeout) throws IOException;
}
