package dev.sluice.server.mcp;

import dev.sluice.core.call.Visit;
import dev.sluice.core.json.RawJson;

/** How a legacy client refers to a request in a later message. Without a session, two of a user's may have the same. */
record RequestKey(String userId, String server, String session, RawJson requestId) {
    RequestKey(Visit visit, Peer peer, RawJson requestId) {
        this(visit.user().id(), visit.mount().name(), peer.session(), requestId);
    }
}
