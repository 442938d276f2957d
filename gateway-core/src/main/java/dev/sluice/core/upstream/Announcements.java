package dev.sluice.core.upstream;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.MalformedJsonException;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.problem.ProblemException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One stream on which an upstream speaks outside any call. */
final class Announcements implements Transport.Receiver {
    private static final Duration LIFETIME = Duration.ofHours(1);

    private final Link link;
    private final Outgoing request;
    private final AskableCalls calls;
    private final BiConsumer<String, RawJson> listener;
    private final Runnable onBreak;
    private final CompletableFuture<Void> ready = new CompletableFuture<>();

    private Transport.@Nullable Transfer transfer;
    private Transport.Head head = new Transport.Head(0, name -> null);
    private byte[] refusal = new byte[0];
    private int requestsHeard;
    private volatile boolean over;

    Announcements(
            Link link, Outgoing request, AskableCalls calls, BiConsumer<String, RawJson> listener, Runnable onBreak) {
        this.link = link;
        this.request = request;
        this.calls = calls;
        this.listener = listener;
        this.onBreak = onBreak;
    }

    /** Completes when the upstream has agreed to it. */
    synchronized CompletableFuture<Void> open() {
        transfer = link.post(request.message(), request.headers(), LIFETIME, this);
        return ready.orTimeout(link.briefly().toMillis(), TimeUnit.MILLISECONDS).whenComplete((agreed, failure) -> {
            if (failure != null) {
                close();
            }
        });
    }

    boolean isOver() {
        return over;
    }

    synchronized void close() {
        over = true;
        requireNonNull(transfer).abort();
    }

    @Override
    public void onHead(Transport.Head replyHead) {
        head = replyHead;
        if (head.status() / 100 == 2 && !link.session().modern()) {
            ready.complete(null);
        }
    }

    @Override
    public void onMessage(byte[] bytes) {
        RawJson message = head.status() / 100 == 2 ? parse(bytes) : RawJson.ABSENT;
        String method = message.get("method").string();
        if (method == null) {
            refusal = bytes;
        } else if (method.equals(Mcp.ACKNOWLEDGED)) {
            ready.complete(null);
        } else if (message.get("id").isNull()) {
            listener.accept(method, link.target().withoutCredential(message.get("params")));
        } else {
            onRequest(method, message.get("id"), message);
        }
    }

    private void onRequest(String method, RawJson id, RawJson message) {
        Optional<RpcExchange> call = link.target().mayAsk(message) ? calls.onlyOneOf(link) : Optional.empty();
        if (call.isPresent()) {
            call.get().onRequest(method, id, message);
        } else if (++requestsHeard <= RpcExchange.MAX_PINGS) {
            link.decline(method, id);
        }
    }

    @Override
    public void onEnd() {
        end(new RejectedException(head, refusal, link.target().blanks()));
    }

    @Override
    public void onFailure(Transport.Failure failure) {
        end(new ProblemException(Failures.of(link.target(), failure, LIFETIME)));
    }

    private void end(RuntimeException why) {
        over = true;
        if (!ready.completeExceptionally(why)) {
            onBreak.run();
        }
    }

    private static RawJson parse(byte[] bytes) {
        try {
            return JsonReader.LENIENT.read(bytes, 1);
        } catch (MalformedJsonException e) {
            return RawJson.ABSENT;
        }
    }
}
