package dev.sluice.core.upstream;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.async.Memo;
import dev.sluice.core.config.Units;
import dev.sluice.core.connector.Login;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Product;
import dev.sluice.core.mcp.ProtocolVersion;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.vault.Vault;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Speaks MCP to upstreams. It shakes hands once for each user and server, and gives every request an id of its own, so
 * that clients' ids never meet. Requests fail with {@link ProblemException}, with an {@link RpcException} to relay, or
 * with {@link NotConnectedException} if the grant ends on the way.
 */
public final class UpstreamClient {
    private static final int MAX_PAGES = 100;

    private final Transport transport;
    private final Vault vault;
    private final Memo<SessionKey, Session> sessions = new Memo<>(100_000);

    /** Starts anywhere, since an upstream without sessions cannot tell one process's ids from another's. */
    private final AtomicLong ids = new AtomicLong(ThreadLocalRandom.current().nextInt(1 << 30));

    private record SessionKey(String userId, String server, URI url, Login login) {
        SessionKey(Target target) {
            this(
                    target.user().id(),
                    target.server().name(),
                    target.server().url(),
                    target.credential().login());
        }
    }

    public UpstreamClient(Transport transport, Vault vault) {
        this.transport = transport;
        this.vault = vault;
    }

    /** The parameters are built for the request's id, which is also its progress token. */
    public CompletableFuture<RawJson> callTool(Target target, Function<RawJson, JsonText> params, Execution execution) {
        return request(target, link -> {
            RawJson id = nextId();
            RpcExchange exchange = new RpcExchange(
                    link, id, "tools/call", params.apply(id), target.max().callTime(), execution.progress());
            execution.start(exchange);
            return exchange.result();
        });
    }

    /** Every page of the list. */
    public CompletableFuture<List<RawJson>> listTools(Target target) {
        return preparing(target, listFrom(target, RawJson.EMPTY_OBJECT, new ArrayList<>(), new HashSet<>()));
    }

    private CompletableFuture<List<RawJson>> listFrom(
            Target target, JsonText params, List<RawJson> tools, Set<String> cursors) {
        return request(target, link -> ask(link, "tools/list", params).result()).thenCompose(page -> {
            if (!page.get("tools").isArray()) {
                throw badList(target, "has no tools array");
            }
            tools.addAll(target.withoutCredential(page.get("tools")).elements());
            if (new ArrayText(tools).length() > target.max().upstreamMessage()) {
                throw badList(
                        target,
                        "is over the size limit of %s (max.upstream_message)"
                                .formatted(Units.formatBytes(target.max().upstreamMessage())));
            }
            String cursor = page.get("nextCursor").string();
            if (cursor == null || cursor.isEmpty()) {
                return completedFuture(tools);
            }
            if (!cursors.add(Digests.sha256(cursor)) || cursors.size() >= MAX_PAGES) {
                throw badList(target, "repeats a page or has more than %d of them".formatted(MAX_PAGES));
            }
            return listFrom(target, new ObjectText().put("cursor", cursor), tools, cursors);
        });
    }

    private CompletableFuture<RawJson> request(Target target, Function<Link, CompletableFuture<RawJson>> send) {
        return request(target, send, Session.NONE, false);
    }

    /** Sends again only after a refusal that proves it did not run: once for an expired token, once for a lost session. */
    private CompletableFuture<RawJson> request(
            Target target, Function<Link, CompletableFuture<RawJson>> send, Session lost, boolean renewed) {
        return session(target, lost)
                .thenCompose(session -> Futures.recover(
                        send.apply(new Link(transport, target, session)), RejectedException.class, rejected -> {
                            if (isExpiry(target, rejected) && !renewed) {
                                return renew(target).thenCompose(fresh -> request(fresh, send, lost, true));
                            }
                            if (session.isLost(rejected.rejection()) && lost.id() == null) {
                                return request(target, send, session, renewed);
                            }
                            throw Failures.of(target, rejected);
                        }));
    }

    private CompletableFuture<Session> session(Target target, Session lost) {
        return sessions.get(
                new SessionKey(target),
                session -> session.id() == null || !session.id().equals(lost.id()),
                () -> preparing(target, shakeHands(target, true)));
    }

    private CompletableFuture<Session> shakeHands(Target target, boolean mayRenew) {
        RpcExchange initialize = ask(
                new Link(transport, target, Session.NONE),
                "initialize",
                new ObjectText()
                        .put("protocolVersion", ProtocolVersion.NEWEST_LEGACY.id())
                        .put("capabilities", RawJson.EMPTY_OBJECT)
                        .put("clientInfo", Product.INFO));
        CompletableFuture<Session> agreed = initialize.result().thenCompose(result -> {
            Session session = Session.of(
                    initialize.replyHeader(Mcp.SESSION_HEADER),
                    result.get("protocolVersion").string());
            return new Link(transport, target, session)
                    .tell(Rpc.notification("notifications/initialized", RawJson.EMPTY_OBJECT))
                    .thenApply(told -> session);
        });
        return Futures.recover(
                agreed,
                RejectedException.class,
                rejected -> mayRenew && isExpiry(target, rejected)
                        ? renew(target).thenCompose(fresh -> shakeHands(fresh, false))
                        : failedFuture(Failures.of(target, rejected)));
    }

    private RpcExchange ask(Link link, String method, JsonText params) {
        RpcExchange exchange = new RpcExchange(link, nextId(), method, params, link.briefly(), null);
        exchange.send();
        return exchange;
    }

    private CompletableFuture<Target> renew(Target target) {
        return vault.renew(target.caller(), target.server(), target.credential())
                .thenApply(target::with);
    }

    private RawJson nextId() {
        return RawJson.of(ids.incrementAndGet());
    }

    private static boolean isExpiry(Target target, RejectedException rejected) {
        return target.credential().renewable() && target.server().connector().isExpiry(rejected.rejection());
    }

    /** However a handshake or a listing fails, the call that needed it did not run. */
    private static <T> CompletableFuture<T> preparing(Target target, CompletableFuture<T> step) {
        return step.exceptionallyCompose(failure -> {
            Throwable cause = Futures.cause(failure);
            if (cause instanceof RpcException error) {
                cause = new ProblemException(Problem.upstream(
                        "'%s' answered with an error: %s"
                                .formatted(target.server().name(), Excerpt.of(String.valueOf(error.getMessage()), 500)),
                        "Tell the team that runs Sluice."));
            }
            return failedFuture(
                    cause instanceof ProblemException e
                            ? new ProblemException(e.problem().beforeTheCall())
                            : cause);
        });
    }

    private static ProblemException badList(Target target, String how) {
        return new ProblemException(Problem.upstream(
                "The tool list of '%s' %s.".formatted(target.server().name(), how), "Tell the team that runs Sluice."));
    }
}
