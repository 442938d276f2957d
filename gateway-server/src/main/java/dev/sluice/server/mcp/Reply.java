package dev.sluice.server.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.http.Response;
import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.Rpc;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.upstream.Execution;
import dev.sluice.server.http.Exchange;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The HTTP reply to one POST. It is plain JSON if that is ready in time. It becomes an event stream when there is
 * progress to report or the wait grows long, because clients and proxies give up on a reply that has not begun.
 *
 * <p>May be called on any thread.
 */
final class Reply implements Exchange.Watcher {
    private static final int STREAM_AFTER_SECONDS = 3;
    static final int KEEP_ALIVE_SECONDS = 5;
    private static final int STREAM_BATCH_AFTER_BYTES = 1 << 20;

    private final Exchange exchange;
    private final boolean takesJson;
    private final boolean takesEvents;
    private final List<JsonText> answers = new ArrayList<>(1);
    private final List<Execution> executions = new ArrayList<>(1);

    private int awaited = 1;
    private int status = 202;
    private boolean batch;
    private boolean mayStream;
    private boolean streaming;
    private boolean leavingCancels;

    Reply(Exchange exchange) {
        String accept = requireNonNullElse(exchange.header(HttpHeaderNames.ACCEPT), "*/*")
                .toLowerCase(Locale.ROOT);
        this.exchange = exchange;
        this.takesJson =
                accept.contains("application/json") || accept.contains("application/*") || accept.contains("*/*");
        this.takesEvents = accept.contains("text/event-stream") || accept.contains("text/*") || accept.contains("*/*");
        exchange.watch(this);
    }

    void requireAcceptable(boolean onlyEventsWillDo) {
        if (!takesEvents && (onlyEventsWillDo || !takesJson)) {
            throw RpcException.refused(406, "The Accept header must allow application/json and text/event-stream.");
        }
    }

    void expectBatch(int messages) {
        exchange.onLoop(() -> {
            awaited = messages;
            batch = true;
        });
    }

    /** The status is settled, and the answer may take a while. */
    void allowStreaming() {
        exchange.onLoop(() -> mayStream = takesEvents);
    }

    void attach(Execution execution, boolean cancelOnDisconnect) {
        exchange.onLoop(() -> {
            executions.add(execution);
            leavingCancels = cancelOnDisconnect;
            if (exchange.isOver()) {
                onDisconnect();
            }
        });
    }

    /** An execution keeps its result, which a batch must not do for all of them. */
    void release(Execution ended) {
        exchange.onLoop(() -> executions.remove(ended));
    }

    void header(String name, String value) {
        exchange.onLoop(() -> exchange.replyHeaders().set(name, value));
    }

    boolean takesEvents() {
        return takesEvents;
    }

    /** Passes on an upstream's progress under the client's own token. */
    void report(RawJson progress, RawJson token) {
        notify(Rpc.notification(
                "notifications/progress",
                ObjectText.copyOf(progress, Mcp.PROGRESS_TOKEN::equals).put(Mcp.PROGRESS_TOKEN, token)));
    }

    void notify(JsonText notification) {
        exchange.onLoop(() -> {
            if (takesEvents && !exchange.isOver()) {
                stream();
                exchange.sendEvent(notification);
            }
        });
    }

    void answer(int answerStatus, JsonText answer) {
        exchange.onLoop(() -> {
            status = batch ? 200 : answerStatus;
            if (streaming || (!takesJson && takesEvents && status == 200)) {
                stream();
                exchange.sendEvent(answer);
            } else if (!exchange.isOver()) {
                keep(answer);
            }
            settleOne();
        });
    }

    /** For a notification. */
    void accept() {
        exchange.onLoop(this::settleOne);
    }

    /** For a cancelled request, which gets no answer: a stream is the one reply that may end without one. */
    void withdraw() {
        exchange.onLoop(() -> {
            if (takesEvents) {
                stream();
            }
            settleOne();
        });
    }

    @Override
    public void onSecond(int seconds) {
        if (streaming && seconds % KEEP_ALIVE_SECONDS == 0) {
            exchange.sendKeepAlive();
        } else if (mayStream && seconds >= STREAM_AFTER_SECONDS) {
            stream();
        }
    }

    @Override
    public void onWritable(boolean writable) {
        List.copyOf(executions).forEach(execution -> execution.setReading(writable));
    }

    @Override
    public void onDisconnect() {
        answers.clear();
        List.copyOf(executions).forEach(leavingCancels ? Execution::cancel : Execution::detach);
    }

    /** A batch's answers wait for its last one, unless they grow large and can be sent. */
    private void keep(JsonText answer) {
        answers.add(answer);
        if (batch && exchange.holdBack(answer.length()) > STREAM_BATCH_AFTER_BYTES && takesEvents) {
            stream();
        }
    }

    private void stream() {
        if (!streaming) {
            streaming = true;
            exchange.openStream();
            answers.forEach(exchange::sendEvent);
            answers.clear();
        }
    }

    private void settleOne() {
        if (--awaited > 0) {
            return;
        }
        if (streaming) {
            exchange.endStream();
        } else if (answers.isEmpty()) {
            exchange.respond(Response.empty(202));
        } else {
            exchange.respond(status, batch ? new ArrayText(answers) : answers.get(0));
        }
    }
}
