package dev.sluice.admin.explain;

import dev.sluice.admin.api.ApiCall;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.api.Audience;
import dev.sluice.admin.api.Replies;
import dev.sluice.admin.api.Shape;
import dev.sluice.core.call.Rehearsal;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.RawJson;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

public record ExplainRoutes(ExplainService explanations) {
    private static final Shape VERDICT = Shape.oneOf("What would happen.", Rehearsal.Verdict.class);
    private static final Shape QUESTION = Shape.named("Question")
            .needing("user", Shape.text("An email address, or `account:NAME`."))
            .needing("tool", Shape.text("As a client would call it."))
            .with("arguments", Shape.object("None by default."));
    private static final Shape EXPLANATION = Shape.named("Explanation")
            .needing("verdict", VERDICT)
            .needing(
                    "steps",
                    Shape.listOf(
                            "In the order of the call path.",
                            Shape.object("One stage.")
                                    .needing("stage", Shape.text("Its name."))
                                    .needing("verdict", VERDICT)
                                    .needing("findings", Shape.texts("Why."))));

    public List<ApiRoute> routes() {
        return List.of(new ApiRoute(
                        "POST /servers/{name}/explain",
                        Audience.SERVER_MANAGER,
                        "Say what would happen to a call",
                        this::explain)
                .takes(QUESTION)
                .gives(EXPLANATION));
    }

    private Response explain(ApiCall call) {
        RawJson arguments =
                call.body().has("arguments") ? RawJson.of(call.body().get("arguments")) : RawJson.EMPTY_OBJECT;
        Rehearsal.Report report = explanations.explain(call.member(), call.body(body -> {
            var unused = body.has("arguments");
            return new ExplainService.Question(
                    body.get("user", Values::text), call.path("name"), body.get("tool", Values::text), arguments);
        }));
        ObjectNode json = Json.object().put("verdict", Values.label(report.verdict()));
        report.steps()
                .forEach(step -> json.withArrayProperty("steps")
                        .addObject()
                        .put("stage", step.stage())
                        .put("verdict", Values.label(step.verdict()))
                        .putPOJO("findings", step.findings()));
        return Replies.ok(json);
    }
}
