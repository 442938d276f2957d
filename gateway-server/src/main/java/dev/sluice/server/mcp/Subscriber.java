package dev.sluice.server.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.call.Offerings;
import dev.sluice.core.call.Visit;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Topic;
import dev.sluice.core.upstream.Follower;
import dev.sluice.server.http.Exchange;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** One listening stream. Whether its client may still listen is checked before each message, and every minute. */
final class Subscriber implements Exchange.Watcher, Follower {
    private static final int RECHECK_SECONDS = 60;

    /** The stream opens once the upstream listens, so that nothing is missed, but does not wait long for that. */
    private static final int UPSTREAM_WAIT_SECONDS = 2;

    /** Beyond these, or while the client is not reading, an upstream's notifications are dropped. */
    private static final int MAX_UNDER_WAY = 256;

    private final Gate gate;
    private final Offerings offerings;
    private final Post post;
    private final Exchange exchange;
    private final Interest interest;
    private final Set<Subscriber> siblings;
    private final CompletableFuture<Void> opened = new CompletableFuture<>();
    private final AtomicInteger underWay = new AtomicInteger();
    private volatile boolean writable = true;
    private volatile boolean left;

    Subscriber(Gate gate, Offerings offerings, Post post, Interest interest, Set<Subscriber> siblings) {
        this.gate = gate;
        this.offerings = offerings;
        this.post = post;
        this.exchange = post.exchange();
        this.interest = interest;
        this.siblings = siblings;
    }

    void start() {
        if (!exchange.isOver()) {
            siblings.add(this);
            exchange.watch(this);
            var unused = follow(post.visit())
                    .thenRunAsync(
                            () -> {
                                exchange.openStream();
                                interest.acknowledgement().ifPresent(exchange::sendEvent);
                                opened.complete(null);
                            },
                            exchange.loop());
        }
    }

    String session() {
        return interest.peer().session();
    }

    String server() {
        return post.visit().mount().name();
    }

    CompletableFuture<Void> follow(Visit visit) {
        return Futures.attempt(() -> offerings.follow(visit, interest.peer().abilitiesAt(visit), this))
                .exceptionally(failure -> null)
                .completeOnTimeout(null, UPSTREAM_WAIT_SECONDS, TimeUnit.SECONDS);
    }

    /** Sluice's own configuration or a credential has changed. */
    void onChange() {
        exchange.loop().execute(() -> {
            var unused = visit().thenCompose(visit -> {
                interest.topics().forEach(topic -> announce(visit, topic));
                return follow(visit);
            });
        });
    }

    @Override
    public Set<String> resources() {
        return interest.preferences().resources();
    }

    @Override
    public void hear(String method, RawJson params) {
        if (writable && underWay.get() < MAX_UNDER_WAY) {
            interest.topicOf(method).ifPresent(topic -> count(visit().thenAccept(visit -> announce(visit, topic))));
            interest.featureOf(method, params)
                    .ifPresent(feature -> count(visit().thenCompose(visit -> visit.exposes(feature)
                            ? offerings.announcement(visit, method, params).thenAccept(safe -> send(method, safe))
                            : completedFuture(null))));
        }
    }

    @Override
    public boolean hasLeft() {
        return left;
    }

    @Override
    public void onSecond(int seconds) {
        if (opened.isDone() && seconds % Reply.KEEP_ALIVE_SECONDS == 0) {
            exchange.sendKeepAlive();
        }
        if (seconds % RECHECK_SECONDS == 0) {
            var unused = visit().thenCompose(this::follow);
        }
    }

    @Override
    public void onWritable(boolean nowWritable) {
        writable = nowWritable;
    }

    @Override
    public void onShutdown() {
        if (opened.isDone()) {
            onDisconnect();
            exchange.endStream();
        }
    }

    @Override
    public void onDisconnect() {
        left = true;
        siblings.remove(this);
        offerings.leave(this);
    }

    private void count(CompletableFuture<Void> delivery) {
        underWay.incrementAndGet();
        var unused = delivery.whenComplete((sent, withheld) -> underWay.decrementAndGet());
    }

    private void announce(Visit visit, Topic topic) {
        if (visit.exposes(topic.use().feature())) {
            send(topic.notification(), RawJson.EMPTY_OBJECT);
        }
    }

    private void send(String method, RawJson params) {
        exchange.onLoop(() -> exchange.sendEvent(interest.notification(method, params)));
    }

    /** The visit as it is now, once the stream is open. If there can be none, the stream ends. */
    private CompletableFuture<Visit> visit() {
        return opened.thenCompose(open -> gate.enter(post.token(), server()))
                .thenCompose(visit -> gate.admit(post.token(), visit))
                .whenComplete((visit, refusal) -> {
                    if (refusal != null) {
                        onDisconnect();
                        exchange.onLoop(exchange::endStream);
                    }
                });
    }
}
