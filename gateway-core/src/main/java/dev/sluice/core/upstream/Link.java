package dev.sluice.core.upstream;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.registry.HeaderAuth;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The way to one server for one user: addresses a message and puts the credential and the session on it. */
record Link(Transport transport, Target target, Session session) {
    private static final Duration BRIEF = Duration.ofSeconds(20);

    /** How long anything but a tool call may take. Clients wait about 30 s for a list. */
    Duration briefly() {
        return Collections.min(List.of(BRIEF, target.max().callTime()));
    }

    Transport.Transfer post(JsonText message, Duration timeout, Transport.Receiver receiver) {
        Map<String, String> headers = new HashMap<>(4);
        HeaderAuth credential = target.credential().header();
        if (credential != null) {
            headers.put(credential.name(), credential.value().reveal());
        }
        if (session.id() != null) {
            headers.put(Mcp.SESSION_HEADER, session.id());
        }
        if (session.protocolVersion() != null) {
            headers.put(Mcp.VERSION_HEADER, session.protocolVersion());
        }
        return transport.post(
                new Transport.Post(
                        target.server().url(),
                        headers,
                        message,
                        timeout,
                        target.max().upstreamMessage()),
                receiver);
    }

    /** Sends what needs no answer. Completes when the server has replied in any way, or could not be reached. */
    CompletableFuture<Void> tell(JsonText message) {
        CompletableFuture<Void> told = new CompletableFuture<>();
        post(message, briefly(), new Transport.Receiver() {
            @Override
            public void onHead(Transport.Head head) {
                told.complete(null);
            }

            @Override
            public void onMessage(byte[] ignored) {}

            @Override
            public void onEnd() {}

            @Override
            public void onFailure(Transport.Failure failure) {
                told.complete(null);
            }
        });
        return told;
    }
}
