package dev.sluice.core.call;

import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.json.ArrayText;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.mcp.ToolResults;
import dev.sluice.core.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** A second call that Sluice makes for the caller, to a tool of the same server that need not be on for them. */
public record Sequel(String tool, RawJson arguments) {
    ToolRequest request(ToolRequest first) {
        return new ToolRequest(tool, arguments, RawJson.EMPTY_OBJECT, first.client(), null);
    }

    /** The first result's content and then the second's. Sluice's own word stays one block, with the verdict first. */
    static RawJson combine(RawJson first, RawJson second) {
        RawJson meta = second.get(Mcp.META);
        List<JsonText> content = new ArrayList<>();
        if (meta.get(ToolResults.REASON).isPresent()
                || meta.get(ToolResults.APPROVAL_STATUS).isPresent()) {
            content.add(ToolResults.textBlock("About the generated SQL: %s\n\nIt came from this answer: %s"
                    .formatted(ToolResults.text(second), ToolResults.text(first))));
        } else {
            content.addAll(first.get("content").elements());
            content.addAll(second.get("content").elements());
        }
        return RawJson.of(ObjectText.copyOf(second, Set.of("content", "structuredContent")::contains)
                .put("content", new ArrayText(content)));
    }

    /** The first call has run, so no failure of the second may make the client send it again. */
    static RawJson failed(Throwable cause) {
        if (cause instanceof CancellationException cancelled) {
            throw cancelled;
        }
        return ToolResults.of(
                cause instanceof RpcException || cause instanceof AuthenticationException
                        ? Problem.upstream(cause.getMessage() + ".", "Tell the team that runs Sluice.")
                        : Problem.unavailable("Sluice could not check it."));
    }
}
