package dev.sluice.sandbox.snowflake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The answer to one JSON-RPC request, framed as JSON or as an event stream. */
final class Reply {
    private static final String EVENT_STREAM = "text/event-stream";

    private final Exchange exchange;
    private final JsonNode request;
    private final Set<Quirk> quirks;

    Reply(Exchange exchange, JsonNode request, Set<Quirk> quirks) {
        this.exchange = exchange;
        this.request = request;
        this.quirks = quirks;
    }

    void result(JsonNode result) throws IOException {
        send(message("result", result));
    }

    void error(int code, @Nullable String text) throws IOException {
        send(message("error", Json.object("code", code, "message", text)));
    }

    /** Waits for a result, keeping a stream alive meanwhile. The work goes on if the client leaves. */
    void await(Future<ObjectNode> result, Duration keepAlive) throws IOException {
        try {
            if (!streams()) {
                result(result.get());
                return;
            }
            OutputStream stream = exchange.stream(EVENT_STREAM);
            stream.flush();
            for (int beat = 1; ; beat++) {
                try {
                    finish(stream, message("result", result.get(keepAlive.toMillis(), TimeUnit.MILLISECONDS)));
                    return;
                } catch (TimeoutException stillRunning) {
                    write(stream, ": keep-alive\n\n" + progress(beat));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("The sandbox is closing", e);
        } catch (ExecutionException e) {
            throw new IOException("The tool broke", e);
        }
    }

    void cutOff() throws IOException {
        write(exchange.stream(EVENT_STREAM), "event: message\ndata: {\"jsonrpc\":\"2.0\",");
        throw new IOException("Cut off as staged");
    }

    private boolean streams() {
        return quirks.contains(Quirk.SSE_FOR_EVERY_METHOD)
                || (isFor("tools/call") && !quirks.contains(Quirk.JSON_REPLIES));
    }

    private boolean isFor(String method) {
        return Json.text(request, "method").equals(method);
    }

    private void send(JsonNode message) throws IOException {
        if (streams()) {
            finish(exchange.stream(EVENT_STREAM), message);
        } else {
            exchange.send(200, "application/json", isFor("tools/list") ? message.toPrettyString() : message.toString());
        }
    }

    private void finish(OutputStream stream, JsonNode message) throws IOException {
        write(stream, event(message) + (quirks.contains(Quirk.DONE_MARKER) ? "data: [DONE]\n\n" : ""));
    }

    private String progress(int beat) {
        JsonNode token = request.at("/params/_meta/progressToken");
        return token.isMissingNode()
                ? ""
                : event(Json.object(
                        "jsonrpc",
                        "2.0",
                        "method",
                        "notifications/progress",
                        "params",
                        Json.object("progressToken", token, "progress", beat)));
    }

    private JsonNode message(String kind, JsonNode content) {
        return Json.object("jsonrpc", "2.0", "id", request.get("id"), kind, content);
    }

    private static String event(JsonNode message) {
        return "event: message\ndata: " + message + "\n\n";
    }

    private static void write(OutputStream stream, String text) throws IOException {
        stream.write(text.getBytes(UTF_8));
        stream.flush();
    }
}
