package dev.sluice.server.http;

import dev.sluice.core.http.Response;

/** Serves some paths. Both methods are called on the connection's event loop. */
public interface Endpoint {
    void handle(Exchange exchange);

    /** Words a refusal that the listener decides on, in the form that this endpoint's clients read. */
    Response refusal(int status, String message);
}
