package dev.sluice.core.call;

import dev.sluice.core.async.Futures;
import dev.sluice.core.catalog.Definition;
import dev.sluice.core.catalog.Definitions;
import dev.sluice.core.catalog.Tool;
import dev.sluice.core.log.Tallies;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.vault.Credential;
import dev.sluice.core.vault.NotConnectedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Says what each step of the call path would decide, without running the call, logging it or using anything up. It goes
 * on past a refusal where it can, so that one look shows all that stands in a call's way. Blocks.
 */
public final class Rehearsal {
    private final Resolver resolver;
    private final Definitions definitions;
    private final List<Stage> stages;
    private final Tallies tallies;

    public enum Verdict {
        PROCEED,
        HOLD,
        REFUSE
    }

    public record Step(String stage, Verdict verdict, List<String> findings) {}

    /** Any refusal wins, and then any hold. */
    public record Report(List<Step> steps) {
        public Verdict verdict() {
            return steps.stream()
                    .map(Step::verdict)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }
    }

    public Rehearsal(Resolver resolver, Definitions definitions, List<Stage> stages, Tallies tallies) {
        this.resolver = resolver;
        this.definitions = definitions;
        this.stages = List.copyOf(stages);
        this.tallies = tallies;
    }

    public Report of(Visit visit, ToolRequest request) {
        ToolCall call = ToolCall.rehearsing(visit, request);
        call.authorize(Credential.NONE);
        List<Step> steps = new ArrayList<>();
        steps.add(step(call, "access", visit::requireAccess));
        steps.add(step(call, "tool", () -> findTool(call)));
        steps.add(step(call, "pause", () -> Futures.await(resolver.requireUnpaused(call))));
        steps.add(step(call, "credential", () -> call.authorize(Futures.await(resolver.credential(call)))));
        stages.forEach(stage -> steps.add(step(call, stage.name(), () -> Futures.await(stage.inspect(call)))));
        return new Report(steps);
    }

    private void findTool(ToolCall call) {
        Definition known = Futures.await(definitions.of(call.server())).get(call.toolName());
        call.resolve(new Tool(call.setting(), known != null ? known : Definition.unseen(call.toolName())));
        if (!Resolver.isOn(call)) {
            throw RpcException.invalidParams("'%s' is off for this caller, and looks as if it did not exist."
                    .formatted(call.request().name()));
        }
        if (known == null) {
            call.note("The upstream has not listed this tool yet, so it is taken to have no annotations.");
        }
    }

    private Step step(ToolCall call, String name, Runnable decision) {
        int holds = call.holds().size();
        int claims = call.claims().size();
        int notes = call.notes().size();
        List<String> findings = new ArrayList<>();
        Verdict verdict = Verdict.PROCEED;
        try {
            decision.run();
            call.claims().stream().skip(claims).forEach(tallies::rehearse);
        } catch (Detour detour) {
            verdict = Verdict.HOLD;
            findings.add(detour.getMessage());
        } catch (RpcException | ProblemException | NotConnectedException refusal) {
            verdict = Verdict.REFUSE;
            findings.add(Ending.expected(call, refusal).map(Problem::cause).orElseGet(refusal::getMessage));
        }
        // Whether a hold stands is for the approval stage to say: a grant may cover it.
        call.holds().stream().skip(holds).forEach(hold -> findings.add("Needs approval: " + hold.reason()));
        call.notes().stream().skip(notes).forEach(findings::add);
        return new Step(name, verdict, findings);
    }
}
