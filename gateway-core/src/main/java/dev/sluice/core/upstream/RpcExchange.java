package dev.sluice.core.upstream;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.async.Futures;
import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.MalformedJsonException;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.mcp.ToolResults;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request to an upstream, and whatever arrives on the way to its response. It is sent once. */
final class RpcExchange implements Transport.Receiver {
    /** How often an upstream may ask in the course of one request. */
    static final int MAX_REQUESTS = 100;

    static final int MAX_PINGS = 1_000;

    /** The envelope, and the result's own members. */
    private static final int INDEXED_LEVELS = 2;

    private static final byte[] END_MARKER = "[DONE]".getBytes(US_ASCII);

    private final Link link;
    private final RawJson id;
    private final Outgoing request;
    private final Audience audience;
    private final Duration timeout;
    private final @Nullable Consumer<RawJson> progress;
    private final CompletableFuture<RawJson> result = new CompletableFuture<>();

    private Transport.@Nullable Transfer transfer;
    private Transport.Head head = new Transport.Head(0, name -> null);
    private byte[] unreadable = new byte[0];
    private final AtomicInteger requestsHeard = new AtomicInteger();
    private int pings;

    RpcExchange(
            Link link, Outgoing request, Duration timeout, @Nullable Consumer<RawJson> progress, Audience audience) {
        this.link = link;
        this.id = request.id();
        this.request = request;
        this.audience = audience;
        this.timeout = timeout;
        this.progress = progress;
    }

    /** Fails with {@link RejectedException}, {@link ProblemException} or {@link CancellationException}. */
    CompletableFuture<RawJson> result() {
        return result;
    }

    @Nullable
    String replyHeader(String name) {
        return head.header().apply(name);
    }

    synchronized void send() {
        transfer = link.post(request.message(), request.headers(), timeout, this);
    }

    void setReading(boolean reading) {
        if (reading) {
            transfer().resume();
        } else {
            transfer().pause();
        }
    }

    void stop(Throwable why) {
        if (result.completeExceptionally(why)) {
            abandon();
        }
    }

    @Override
    public void onHead(Transport.Head replyHead) {
        head = replyHead;
    }

    @Override
    public void onMessage(byte[] bytes) {
        if (!isSuccess()) {
            unreadable = bytes;
        } else if (!Arrays.equals(bytes, END_MARKER)) {
            try {
                RawJson message = JsonReader.LENIENT.read(bytes, INDEXED_LEVELS);
                (message.isArray() ? message.elements() : List.of(message)).forEach(this::onRpc);
            } catch (MalformedJsonException e) {
                unreadable = bytes;
            }
        }
    }

    @Override
    public void onEnd() {
        result.completeExceptionally(
                isSuccess()
                        ? new ProblemException(Failures.unanswered(link.target(), head, unreadable.length > 0))
                        : new RejectedException(head, unreadable, link.target().blanks()));
    }

    @Override
    public void onFailure(Transport.Failure failure) {
        if (head.status() / 100 == 4) {
            onEnd();
        } else if (result.completeExceptionally(new ProblemException(Failures.of(link.target(), failure, timeout)))
                && failure.sent()
                && failure.kind() == Transport.Failure.Kind.TIMEOUT) {
            abandon();
        }
    }

    private void onRpc(RawJson message) {
        String method = message.get("method").string();
        RawJson messageId = message.get("id");
        if (method != null) {
            if (messageId.isNull()) {
                onNotification(method, message.get("params"));
            } else {
                onRequest(method, messageId, message);
            }
        } else if (messageId.equals(id) && message.get("result").isObject()) {
            transfer().finish();
            RawJson answer = message.get("result");
            result.complete(ToolResults.isError(answer) ? link.target().withoutCredential(answer) : answer);
        } else if ((messageId.equals(id) || messageId.isNull())
                && (message.get("error").isObject() || message.get("code").isPresent())) {
            transfer().finish();
            result.completeExceptionally(
                    new RejectedException(head, message.toBytes(), link.target().blanks()));
        }
    }

    private void onNotification(String method, RawJson params) {
        if (progress != null
                && method.equals("notifications/progress")
                && params.get(Mcp.PROGRESS_TOKEN).equals(id)) {
            progress.accept(link.target().withoutCredential(params));
        } else if (method.equals(Mcp.LOG_MESSAGE) && audience.logLevel() != null) {
            audience.log(link.target().withoutCredential(params));
        }
    }

    /** It is for this request's client and no other. A question may come on another stream, and so another thread. */
    void onRequest(String method, RawJson requestId, RawJson message) {
        int number = method.equals("ping") ? 0 : requestsHeard.incrementAndGet();
        if (number == 0 ? ++pings > MAX_PINGS : number > MAX_REQUESTS) {
            stop(new ProblemException(
                    Problem.outcomeUnknown("'%s' kept sending requests of its own instead of an answer."
                            .formatted(link.target().server().name()))));
        } else if (link.session().modern()
                || audience.abilities().isEmpty()
                || !link.target().mayAsk(message)) {
            link.decline(method, requestId);
        } else {
            String key = "input-" + number;
            var unused = audience.ask(
                            RawJson.of(new ObjectText().put(key, link.target().withoutCredential(message))))
                    .whenComplete((answers, failure) ->
                            onAnswer(requestId, failure == null ? answers.get(key) : RawJson.ABSENT, failure));
        }
    }

    private void onAnswer(RawJson requestId, RawJson answer, @Nullable Throwable failure) {
        Throwable cause = failure == null ? null : Futures.cause(failure);
        if (cause != null && !(cause instanceof RpcException)) {
            stop(cause);
        } else if (!result.isDone()) {
            var unused = link.tell(
                    cause instanceof RpcException error ? Rpc.error(requestId, error) : Rpc.result(requestId, answer));
        }
    }

    /** Closing the connection is all that cancels a modern request, and does not cancel a legacy one. */
    private void abandon() {
        transfer().abort();
        if (!link.session().modern()) {
            var unused = link.tell(Rpc.notification("notifications/cancelled", new ObjectText().put("requestId", id)));
        }
    }

    private boolean isSuccess() {
        return head.status() / 100 == 2;
    }

    /** Synchronized with {@link #send}: the reply may arrive on another thread before that has returned. */
    private synchronized Transport.Transfer transfer() {
        return requireNonNull(transfer);
    }
}
