package dev.sluice.server.mcp;

import dev.sluice.core.call.Visit;
import dev.sluice.server.http.Exchange;

/** One HTTP request from an authenticated client, and the way to answer it. */
record Post(Exchange exchange, String token, Visit visit, Reply reply, Ballast ballast) {
    Post as(Visit current) {
        return new Post(exchange, token, current, reply, ballast);
    }
}
