package dev.sluice.core.upstream;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Feature;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.mcp.Topic;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one server announces to one user. Each {@link #update} brings the stream and the subscriptions in line with the
 * followers. Updates run one after another, and only they touch the fields that describe the stream.
 */
final class Feed {
    private static final int LONGEST_PAUSE_SECONDS = 60;

    private final Requests requests;
    private final Target target;
    private final Set<Follower> followers = ConcurrentHashMap.newKeySet();
    private final AtomicReference<CompletableFuture<Void>> latest = new AtomicReference<>(completedFuture(null));
    private final AtomicBoolean retrying = new AtomicBoolean();
    private final AtomicInteger setbacks = new AtomicInteger();

    private @Nullable Announcements stream;
    private Session session = Session.NONE;
    private final Set<String> subscribed = ConcurrentHashMap.newKeySet();
    private int refusals;
    private boolean hasOpened;

    Feed(Requests requests, Target target) {
        this.requests = requests;
        this.target = target;
    }

    Set<Follower> followers() {
        return followers;
    }

    /** Never fails: what goes wrong is tried again later. */
    CompletableFuture<Void> update() {
        CompletableFuture<Void> done = new CompletableFuture<>();
        var unused = latest.getAndSet(done).thenCompose(before -> align()).whenComplete((aligned, failure) -> {
            if (failure != null) {
                retryLater();
            }
            done.complete(null);
        });
        return done;
    }

    /** One refusal may mean a lost session. A second means that the server has no such stream, unless it has had one. */
    private CompletableFuture<Void> align() {
        if (followers.isEmpty() || refusals > 1) {
            close();
            return completedFuture(null);
        }
        return requests.send(
                target,
                link -> Futures.recover(align(link), RejectedException.class, rejected -> {
                    int status = rejected.rejection().status();
                    // Some servers answer any GET with a bare 400, which must not cost the user a working session.
                    boolean isVague = link.session().mayBeLost(rejected.rejection())
                            && !link.session().isLost(rejected.rejection());
                    refusals += !hasOpened && (isVague || status == 404 || status == 405 || status == 200) ? 1 : 0;
                    return failedFuture(isVague ? Failures.of(target, rejected, false) : rejected);
                }));
    }

    private CompletableFuture<Void> align(Link link) {
        Set<String> wanted = followers.stream()
                .flatMap(follower -> follower.resources().stream())
                .collect(Collectors.toSet());
        if (!link.session().equals(session) || (session.modern() && !wanted.equals(subscribed))) {
            close();
            session = link.session();
            subscribed.clear();
        }
        if (session.modern()) {
            subscribed.addAll(wanted);
            return open(link, Outgoing.of(link, Link.nextId(), "subscriptions/listen", filter(wanted)));
        }
        boolean updates = session.offers("/resources/subscribe")
                && target.server().protocol().exposes(Feature.RESOURCES);
        if (!updates
                && !link.hasLogs()
                && (session.id() == null || target.abilities().isEmpty())
                && topics().noneMatch(topic -> session.offers("/" + topic.capability() + "/listChanged"))) {
            return completedFuture(null);
        }
        return open(link, Outgoing.GET).thenCompose(opened -> resubscribe(link, updates ? wanted : Set.of()));
    }

    private CompletableFuture<Void> resubscribe(Link link, Set<String> wanted) {
        return CompletableFuture.allOf(Stream.concat(
                        wanted.stream().filter(uri -> !subscribed.contains(uri)).map(uri -> subscribe(link, uri)),
                        subscribed.stream().filter(uri -> !wanted.contains(uri)).map(uri -> unsubscribe(link, uri)))
                .toArray(CompletableFuture<?>[]::new));
    }

    /** An error in so many words is final. Any other failure is tried again. */
    private CompletableFuture<Void> subscribe(Link link, String uri) {
        return Futures.recover(
                        link.ask("resources/subscribe", new ObjectText().put("uri", uri))
                                .result(),
                        RejectedException.class,
                        rejected -> rejected.rejection().status() == 200
                                ? completedFuture(RawJson.ABSENT)
                                : failedFuture(rejected))
                .thenRun(() -> subscribed.add(uri));
    }

    private CompletableFuture<Void> unsubscribe(Link link, String uri) {
        subscribed.remove(uri);
        return link.tell(Rpc.request(Link.nextId(), "resources/unsubscribe", new ObjectText().put("uri", uri)));
    }

    private CompletableFuture<Void> open(Link link, Outgoing request) {
        if (stream != null && !stream.isOver()) {
            return completedFuture(null);
        }
        stream = new Announcements(link, request, requests.askable, this::hear, this::retryLater);
        return stream.open().thenRun(() -> {
            refusals = 0;
            hasOpened = true;
        });
    }

    private Stream<Topic> topics() {
        return Stream.of(Topic.values())
                .filter(topic -> target.server().protocol().exposes(topic.use().feature()));
    }

    private JsonText filter(Set<String> resources) {
        ObjectText filter = new ObjectText();
        topics().forEach(topic -> filter.put(topic.filter(), true));
        if (!resources.isEmpty()) {
            filter.put(
                    Mcp.RESOURCE_SUBSCRIPTIONS,
                    new ArrayText(resources.stream().map(RawJson::of).toList()));
        }
        return new ObjectText().put("notifications", filter);
    }

    private void hear(String method, RawJson params) {
        setbacks.set(0);
        followers.forEach(follower -> follower.hear(method, params));
    }

    private void retryLater() {
        if (!followers.isEmpty() && retrying.compareAndSet(false, true)) {
            long seconds = Math.min(LONGEST_PAUSE_SECONDS, 1L << Math.min(setbacks.getAndIncrement(), Byte.SIZE));
            CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS).execute(() -> {
                retrying.set(false);
                var unused = update();
            });
        }
    }

    private void close() {
        if (stream != null) {
            stream.close();
            stream = null;
        }
    }
}
