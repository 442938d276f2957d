package dev.sluice.core.upstream;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.async.Futures;
import dev.sluice.core.async.Memo;
import dev.sluice.core.connector.Login;
import dev.sluice.core.connector.Rejection;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Ability;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Product;
import dev.sluice.core.mcp.ProtocolVersion;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Protocol;
import dev.sluice.core.registry.Protocol.Era;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Finds out once which era a server speaks, and shakes hands with a legacy one once for each user and set of abilities. */
final class Sessions {
    /** How a server turns away a request in the other era's words. */
    private static final Set<String> NOT_MODERN = Set.of("-32000", "-32600", "-32022");

    private static final Set<String> NOT_LEGACY = Set.of("-32020", "-32022", "-32602");

    private static final Set<Integer> TURNED_AWAY = Set.of(200, 400, 404, 405);

    private final Transport transport;
    private final Memo<Key, Session> sessions = new Memo<>(100_000);
    private final Cache<Place, Era> eras =
            Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();

    private record Place(String server, URI url) {
        Place(Target target) {
            this(target.server().name(), target.server().url());
        }
    }

    private record Key(String userId, String server, URI url, Protocol protocol, Login login, Set<Ability> abilities) {
        Key(Target target) {
            this(
                    target.user().id(),
                    target.server().name(),
                    target.server().url(),
                    target.server().protocol(),
                    target.credential().login(),
                    target.abilities());
        }
    }

    Sessions(Transport transport) {
        this.transport = transport;
    }

    /** Any session but the one that was lost. */
    CompletableFuture<Session> get(Target target, Session lost, Supplier<CompletableFuture<Session>> open) {
        return sessions.get(
                new Key(target),
                session -> session.id() == null || !session.id().equals(lost.id()),
                open);
    }

    /** A failed probe proves nothing, so a server counts as legacy only once it has shaken hands. */
    CompletableFuture<Session> open(Target target) {
        Era pinned = target.server().protocol().era();
        Era era = pinned != Era.AUTO ? pinned : requireNonNullElse(eras.getIfPresent(new Place(target)), Era.AUTO);
        return switch (era) {
            case MODERN -> completedFuture(Session.MODERN);
            case AUTO ->
                isModern(target, false)
                        .thenCompose(modern -> modern ? completedFuture(Session.MODERN) : shakeHands(target));
            case LEGACY ->
                Futures.recover(
                        shakeHands(target),
                        RejectedException.class,
                        rejected -> pinned == Era.AUTO
                                ? isModern(target, false)
                                        .thenCompose(modern ->
                                                modern ? completedFuture(Session.MODERN) : failedFuture(rejected))
                                : failedFuture(rejected));
        };
    }

    /** Whether the request was turned away unread because the server has changed era. If so, its sessions are forgotten. */
    CompletableFuture<Boolean> hasChangedEra(Target target, Session used, Rejection rejection) {
        if (target.server().protocol().era() != Era.AUTO
                || rejection.status() != 400
                || !(used.modern() ? NOT_MODERN : NOT_LEGACY).contains(rejection.code())) {
            return completedFuture(false);
        }
        return isModern(target, used.modern())
                .exceptionally(unreachable -> used.modern())
                .thenApply(modern -> {
                    if (modern == used.modern()) {
                        return false;
                    }
                    eras.invalidate(new Place(target));
                    sessions.evictIf(key -> key.server().equals(target.server().name()));
                    return true;
                });
    }

    /** Legacy servers answer the probe with all sorts of errors, or not at all. It fails only if it could not be sent. */
    private CompletableFuture<Boolean> isModern(Target target, boolean inDoubt) {
        return Futures.branch(
                new Link(transport, target, Session.MODERN)
                        .ask("server/discover", RawJson.EMPTY_OBJECT)
                        .result(),
                found -> {
                    boolean modern = found.get("supportedVersions").elements().stream()
                            .anyMatch(
                                    version -> ProtocolVersion.V2026_07_28.id().equals(version.string()));
                    if (modern) {
                        eras.put(new Place(target), Era.MODERN);
                    }
                    return completedFuture(modern);
                },
                failure -> failure instanceof ProblemException e && e.problem().fate() == Problem.Fate.DID_NOT_RUN
                        ? failedFuture(failure)
                        : completedFuture(inDoubt && !isTurnedAway(failure)));
    }

    /** As opposed to a server that is down, busy or unsure of the credential. */
    private static boolean isTurnedAway(Throwable failure) {
        return failure instanceof RejectedException rejected
                && TURNED_AWAY.contains(rejected.rejection().status());
    }

    private CompletableFuture<Session> shakeHands(Target target) {
        RpcExchange initialize = new Link(transport, target, Session.NONE)
                .ask(
                        "initialize",
                        new ObjectText()
                                .put("protocolVersion", ProtocolVersion.NEWEST_LEGACY.id())
                                .put("capabilities", Ability.declare(target.abilities()))
                                .put("clientInfo", Product.INFO));
        return initialize.result().thenCompose(result -> {
            eras.put(new Place(target), Era.LEGACY);
            Link link = new Link(transport, target, Session.agreed(initialize.replyHeader(Mcp.SESSION_HEADER), result));
            return link.tell(Rpc.notification("notifications/initialized", RawJson.EMPTY_OBJECT))
                    .thenCompose(told -> askForAllLogs(link))
                    .thenApply(asked -> link.session());
        });
    }

    /** A user's clients share the session, so each one's level is applied here and not upstream. */
    private static CompletableFuture<Void> askForAllLogs(Link link) {
        return link.hasLogs()
                ? link.tell(Rpc.request(Link.nextId(), "logging/setLevel", new ObjectText().put("level", "debug")))
                : completedFuture(null);
    }
}
