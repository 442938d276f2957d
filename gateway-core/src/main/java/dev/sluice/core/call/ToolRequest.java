package dev.sluice.core.call;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Feature;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.MirroredHeaders;
import dev.sluice.core.mcp.Operation;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.upstream.Audience;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A client's request for the call path, checked for shape. To policy and in the log, an operation other than
 * {@code tools/call} is a read-only tool that has the method for its name and the parameters for its arguments.
 *
 * @param arguments an object
 * @param params all of them, for what Sluice passes on without reading
 * @param client what the client calls itself
 * @param headers null unless the client's revision mirrors arguments in headers
 */
public record ToolRequest(
        Operation operation,
        String name,
        RawJson arguments,
        RawJson params,
        @Nullable String client,
        @Nullable MirroredHeaders headers,
        Audience audience) {

    /** What Sluice writes anew, and what would continue or defer a call outside this path. */
    private static final Set<String> NOT_PASSED_ON =
            Set.of("name", "arguments", Mcp.META, "task", "inputResponses", "requestState");

    private static final String TRACE_PARENT = "traceparent";
    private static final Pattern TRACE_PARENT_FORM = Pattern.compile("00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}");

    /** A tool call that no client attends. */
    public ToolRequest(
            String name,
            RawJson arguments,
            RawJson params,
            @Nullable String client,
            @Nullable MirroredHeaders headers) {
        this(Operation.TOOL, name, arguments, params, client, headers, Audience.NONE);
    }

    /** Of the other operations, only the parameters that the protocol defines are kept. */
    public static ToolRequest of(
            Operation operation, RawJson params, @Nullable String client, @Nullable MirroredHeaders headers) {
        if (operation == Operation.TOOL) {
            return of(params, client, headers);
        }
        String subject = operation.subject();
        if (subject != null && !params.get(subject).isString()) {
            throw RpcException.invalidParams("params.%s must be a string.".formatted(subject));
        }
        Set<String> defined = switch (operation) {
            case PROMPT -> Set.of("name", "arguments");
            case COMPLETION -> Set.of("ref", "argument", "context");
            default -> Set.of("uri");
        };
        RawJson arguments = RawJson.of(ObjectText.copyOf(params, key -> !defined.contains(key)));
        return new ToolRequest(operation, operation.method(), arguments, params, client, headers, Audience.NONE);
    }

    public static ToolRequest of(RawJson params, @Nullable String client, @Nullable MirroredHeaders headers) {
        String name = params.get("name").string();
        RawJson arguments = params.get("arguments");
        if (name == null) {
            throw RpcException.invalidParams("params.name must be a string.");
        }
        if (!arguments.isNull() && !arguments.isObject()) {
            throw RpcException.invalidParams("params.arguments must be an object.");
        }
        params.members().keySet().forEach(ToolRequest::refuseLookAlike);
        return new ToolRequest(name, arguments.isNull() ? RawJson.EMPTY_OBJECT : arguments, params, client, headers);
    }

    /** Some parsers, Go's among them, match keys without regard to case, and would run {@code Name} for {@code name}. */
    private static void refuseLookAlike(String key) {
        if (!NOT_PASSED_ON.contains(key) && NOT_PASSED_ON.stream().anyMatch(key::equalsIgnoreCase)) {
            throw RpcException.invalidParams(
                    "params.%s differs from a protocol field only in letter case.".formatted(key));
        }
    }

    public ToolRequest attendedBy(Audience attending) {
        return new ToolRequest(operation, name, arguments, params, client, headers, attending);
    }

    /** Whether the server's entry lets it through. A completion would tell of the prompt or resource that it is for. */
    boolean isExposedAt(Visit visit) {
        return visit.exposes(operation.feature())
                && (operation != Operation.COMPLETION
                        || switch (requireNonNullElse(
                                arguments.get("ref").get("type").string(), "")) {
                            case "ref/prompt" -> visit.exposes(Feature.PROMPTS);
                            case "ref/resource" -> visit.exposes(Feature.RESOURCES);
                            default -> false;
                        });
    }

    public RawJson progressToken() {
        return params.get(Mcp.META).get(Mcp.PROGRESS_TOKEN);
    }

    /** Without all that could carry the client's text upstream beside the arguments, such as baggage. */
    JsonText bareUpstreamParams(
            String tool, RawJson checkedArguments, RawJson upstreamId, Map<String, String> traceContext) {
        ObjectText meta = new ObjectText();
        String trace = traceContext.getOrDefault(
                TRACE_PARENT, params.get(Mcp.META).get(TRACE_PARENT).string());
        if (trace != null && TRACE_PARENT_FORM.matcher(trace).matches()) {
            meta.put(TRACE_PARENT, trace);
        }
        if (!progressToken().isNull()) {
            meta.put(Mcp.PROGRESS_TOKEN, progressToken());
        }
        RawJson bare = RawJson.of(new ObjectText().put(Mcp.META, meta));
        return new ToolRequest(operation, name, arguments, bare, client, headers, audience)
                .upstreamParams(tool, checkedArguments, upstreamId, Map.of());
    }

    /** The arguments go as the very bytes that policy saw. */
    JsonText upstreamParams(
            String tool, RawJson checkedArguments, RawJson upstreamId, Map<String, String> traceContext) {
        ObjectText meta = ObjectText.copyOf(
                params.get(Mcp.META),
                key -> key.startsWith(Mcp.HOP_PREFIX)
                        || key.equals(Mcp.PROGRESS_TOKEN)
                        || traceContext.containsKey(key));
        traceContext.forEach(meta::put);
        if (!progressToken().isNull()) {
            meta.put(Mcp.PROGRESS_TOKEN, upstreamId);
        }
        ObjectText upstream = operation != Operation.TOOL
                ? ObjectText.copyOf(checkedArguments, key -> false)
                : ObjectText.copyOf(params, NOT_PASSED_ON::contains)
                        .put("name", tool)
                        .put("arguments", checkedArguments);
        return meta.isEmpty() ? upstream : upstream.put(Mcp.META, meta);
    }
}
