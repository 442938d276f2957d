package dev.sluice.core.call;

import dev.sluice.core.json.RawJson;
import java.util.concurrent.CompletableFuture;

/** Stands between an upstream's words and the caller, and between a caller's words and the records. */
public interface Screen {
    /** Whether anything that comes back for this call must be read. If not, it stays bytes. Called for every call. */
    boolean watches(ToolCall call);

    /**
     * Gives the object as the caller may see it: a result, a JSON-RPC error, or the parameters of a notification or a
     * request from the upstream. It must not block. Any failure withholds the object.
     */
    CompletableFuture<RawJson> inspect(ToolCall call, RawJson object);

    /** The call's arguments as JSON for the log, traces and notices: without secrets, or what a guardrail masks. */
    String arguments(ToolCall call);

    /** As {@link #arguments}, for a thread that must not be kept busy. */
    CompletableFuture<String> argumentsAsync(ToolCall call);

    /** The same for a line of text, such as a refusal's cause. */
    String text(ToolCall call, String text);
}
