package dev.sluice.core.upstream;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Feature;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.registry.HeaderAuth;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** The way to one server for one user: addresses a message and puts the credential and the session on it. */
record Link(Transport transport, Target target, Session session) {
    private static final Duration BRIEF = Duration.ofSeconds(20);

    /** Starts anywhere, since an upstream without sessions cannot tell one process's ids from another's. */
    private static final AtomicLong IDS =
            new AtomicLong(ThreadLocalRandom.current().nextInt(1 << 30));

    static RawJson nextId() {
        return RawJson.of(IDS.incrementAndGet());
    }

    /** How long anything but a tool call may take. Clients wait about 30 s for a list. */
    Duration briefly() {
        return Collections.min(List.of(BRIEF, target.max().callTime()));
    }

    boolean hasLogs() {
        return session.offers("/logging") && target.server().protocol().exposes(Feature.LOGGING);
    }

    /** Sends a request that is not a call. */
    RpcExchange ask(String method, JsonText params) {
        RpcExchange exchange =
                new RpcExchange(this, Outgoing.of(this, nextId(), method, params), briefly(), null, Audience.NONE);
        exchange.send();
        return exchange;
    }

    Transport.Transfer post(
            JsonText message, Map<String, String> mirrored, Duration timeout, Transport.Receiver receiver) {
        Map<String, String> headers = new HashMap<>(4);
        headers.putAll(mirrored);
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

    /** Answers a request that no client will see, or the server may wait for ever. */
    void decline(String method, RawJson requestId) {
        if (!session.modern()) {
            var unused = tell(
                    method.equals("ping")
                            ? Rpc.result(requestId, RawJson.EMPTY_OBJECT)
                            : Rpc.error(
                                    requestId,
                                    new RpcException(200, RpcException.METHOD_NOT_FOUND, "Not supported by Sluice")));
        }
    }

    /** Sends what needs no answer. Completes when the server has replied in any way, or could not be reached. */
    CompletableFuture<Void> tell(JsonText message) {
        CompletableFuture<Void> told = new CompletableFuture<>();
        post(message, Map.of(), briefly(), new Transport.Receiver() {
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
