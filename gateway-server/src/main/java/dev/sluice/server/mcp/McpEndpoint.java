package dev.sluice.server.mcp;

import dev.sluice.core.async.Futures;
import dev.sluice.core.http.Bearer;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.ProtocolVersion;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.server.http.Endpoint;
import dev.sluice.server.http.Exchange;
import dev.sluice.server.net.ByteBudget;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Streamable HTTP at {@code /mcp/{server}}: authenticates, parses once, and hands each message to {@link Methods}. */
public final class McpEndpoint implements Endpoint {
    public static final String PREFIX = "/mcp/";

    private static final Logger LOG = LoggerFactory.getLogger(McpEndpoint.class);
    private static final int MAX_BATCH = 50;

    private final Gate gate;
    private final Peers peers;
    private final Methods methods;
    private final ListChanges listChanges;
    private final RequestBodies bodies;
    private final ByteBudget callBudget;

    /** @param callBudget for what running calls keep of their requests */
    public McpEndpoint(
            Gate gate,
            Peers peers,
            Methods methods,
            ListChanges listChanges,
            Executor heavyWork,
            ByteBudget callBudget) {
        this.gate = gate;
        this.peers = peers;
        this.methods = methods;
        this.listChanges = listChanges;
        this.bodies = new RequestBodies(heavyWork);
        this.callBudget = callBudget;
    }

    /** A missing token is answered before anything else: that is how clients find out how to get one. */
    @Override
    public void handle(Exchange exchange) {
        Reply reply = new Reply(exchange);
        String server = serverName(exchange.path());
        String token = Bearer.token(exchange.header(HttpHeaderNames.AUTHORIZATION));
        if (token == null) {
            reply.header("WWW-Authenticate", gate.challenge(server));
            fail(
                    server,
                    reply,
                    RawJson.NULL,
                    RpcException.refused(401, "Send a token, as in Authorization: Bearer <token>."));
            return;
        }
        byte[] body = exchange.body();
        var unused = gate.enter(token, server)
                .thenCompose(visit ->
                        serve(new Post(exchange, token, visit, reply, new Ballast(callBudget, body.length)), body))
                .whenComplete((served, failure) -> {
                    if (failure != null) {
                        fail(server, reply, RawJson.NULL, failure);
                    }
                });
    }

    @Override
    public Response refusal(int status, String message) {
        return Response.of(
                status,
                "application/json",
                Rpc.error(RawJson.NULL, RpcException.refused(status, message)).toBytes());
    }

    private CompletableFuture<Void> serve(Post post, byte[] body) {
        HttpMethod method = post.exchange().method();
        if (method.equals(HttpMethod.POST)) {
            post.reply().requireAcceptable(false);
            return bodies.parse(post.exchange(), body, post.visit().registry().max())
                    .thenAccept(json -> {
                        if (json.isArray()) {
                            serveBatch(post, json);
                        } else {
                            serveMessage(post, json, false);
                        }
                    });
        }
        return gate.admit(post.token(), post.visit()).thenAccept(visit -> {
            if (!method.equals(HttpMethod.GET)
                    || peers.legacy(post.exchange(), visit).version().isModern()) {
                post.reply().header("Allow", "GET, POST");
                throw RpcException.refused(405, "Send messages with POST. Sessions need no ending.");
            }
            listChanges.open(methods.offerings(), post, Interest.of(peers.legacy(post.exchange(), visit)));
        });
    }

    private void serveBatch(Post post, RawJson batch) {
        ProtocolVersion version = peers.legacy(post.exchange(), post.visit()).version();
        if (!version.hasBatches()) {
            throw RpcException.refused(
                    400, "Revision %s has no batches. Send one message at a time.".formatted(version.id()));
        }
        List<RawJson> messages = batch.elements();
        if (messages.isEmpty() || messages.size() > MAX_BATCH) {
            throw RpcException.refused(400, "A batch must hold from 1 to %d messages.".formatted(MAX_BATCH));
        }
        post.reply().expectBatch(messages.size());
        messages.forEach(message -> serveMessage(post, message, true));
    }

    private void serveMessage(Post post, RawJson json, boolean inBatch) {
        RawJson id = Message.idOf(json);
        var unused = Futures.attempt(() -> dispatch(post, Message.of(json), inBatch))
                .whenComplete((served, failure) -> {
                    if (failure != null) {
                        fail(post.visit().mount().name(), post.reply(), id, failure);
                    }
                });
    }

    private CompletableFuture<Void> dispatch(Post post, Message message, boolean inBatch) {
        Peer peer = peers.of(message, post.exchange(), post.visit());
        if (inBatch && !peer.version().hasBatches()) {
            throw RpcException.refused(400, "This message cannot be part of a batch.");
        }
        return message.isRequest()
                ? methods.answer(post, message, peer)
                        .thenAccept(result -> post.reply().answer(200, Rpc.result(message.id(), result)))
                : methods.hear(post, message, peer).thenRun(post.reply()::accept);
    }

    private void fail(String server, Reply reply, RawJson id, Throwable failure) {
        Throwable cause = Futures.cause(failure);
        if (cause instanceof CancellationException) {
            reply.withdraw();
            return;
        }
        if (cause instanceof AuthenticationException) {
            reply.header("WWW-Authenticate", gate.challenge(server) + ", error=\"invalid_token\"");
        }
        RpcException error = asError(cause);
        reply.answer(error.status(), Rpc.error(id, error));
    }

    private static RpcException asError(Throwable cause) {
        if (cause instanceof RpcException error) {
            return error;
        }
        if (cause instanceof AuthenticationException) {
            return RpcException.refused(401, String.valueOf(cause.getMessage()));
        }
        if (cause instanceof ProblemException failure) {
            return new RpcException(
                    200, RpcException.INTERNAL_ERROR, failure.problem().explanation());
        }
        LOG.debug("A request could not be checked", cause);
        return new RpcException(
                503,
                RpcException.INTERNAL_ERROR,
                "Sluice cannot check this request now, and nothing ran. Try again shortly.");
    }

    private static String serverName(String path) {
        return path.substring(
                PREFIX.length(), Math.max(PREFIX.length(), path.endsWith("/") ? path.length() - 1 : path.length()));
    }
}
