package dev.sluice.policy.approval;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.call.Detour;
import dev.sluice.core.call.Hold;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.mcp.Mcp;
import dev.sluice.core.mcp.ToolResults;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Problem;
import java.util.List;
import java.util.stream.Collectors;

/** What an agent is told of a call that waits for a person, or that a person has denied. */
final class HeldReplies {
    static final Problem WITHDRAWN = Problem.refused(
            Problem.Reason.POLICY, "The user withdrew its request for approval.", "Do not repeat it unless they ask.");

    private static final int MAX_QUOTED = 8_000;

    private HeldReplies() {}

    /** {@code approved} are other arguments for this tool that the caller holds a grant for. */
    static Detour.Reply pending(ToolCall call, ApprovalRequest request, List<RawJson> approved) {
        String reasons = request.details().holds().stream().map(Hold::reason).collect(Collectors.joining(" "));
        StringBuilder text = new StringBuilder("""
                The call did not run: it is waiting for a person's approval. %s
                Tell the user, and give them this link to the request: %s
                Then repeat the call with exactly the same arguments. It waits a little for the decision, and runs once \
                approved. Any change to the arguments starts a new request.""".formatted(
                        reasons, ApprovalRequest.link(call.visit().registry().publicUrl(), request.id())));
        approved.forEach(arguments -> text.append(
                        "\nThese other arguments are approved already, and run if you send them exactly: ")
                .append(Excerpt.cut(arguments.toString(), MAX_QUOTED)));
        // Clients throw on a successful result that does not fit the tool's output schema, and the model never sees it.
        return reply(
                Outcome.HELD,
                request,
                "pending",
                reasons,
                text.toString(),
                call.tool().hasOutputSchema());
    }

    static Detour.Reply denied(ApprovalRequest request) {
        StoredRequest.Ruling ruling = requireNonNull(request.stored().ruling());
        String denial =
                "%s denied it%s".formatted(ruling.by(), ruling.reason().isEmpty() ? "." : ": " + ruling.reason());
        return reply(
                Outcome.DENIED,
                request,
                "denied",
                denial,
                "The call did not run. %s\nDo not repeat it or work around it. Tell the user.".formatted(denial),
                true);
    }

    private static Detour.Reply reply(
            Outcome outcome, ApprovalRequest request, String status, String detail, String text, boolean isError) {
        JsonText meta =
                new ObjectText().put(ToolResults.APPROVAL_STATUS, status).put("approval_id", request.id());
        return new Detour.Reply(
                outcome,
                "Request %s: %s".formatted(request.id(), detail),
                RawJson.of(ToolResults.saying(text, isError).put(Mcp.META, meta)));
    }
}
