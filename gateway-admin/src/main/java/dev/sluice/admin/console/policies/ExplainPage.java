package dev.sluice.admin.console.policies;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.admin.console.FieldException;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.explain.ExplainService;
import dev.sluice.core.call.Rehearsal;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.JsonReader;
import dev.sluice.core.json.MalformedJsonException;
import dev.sluice.core.json.RawJson;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** "What would happen to this call?", for admins and for the managers of a server. */
public record ExplainPage(ExplainService explanations) {
    public static final Link HERE = Link.to("policies", "explain");

    /** The form keeps what was typed, also beside an answer. */
    public record View(List<String> servers, Map<String, String> typed, Rehearsal.@Nullable Report report) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get(HERE.path(), request -> show(request, null)),
                PageRoute.post(
                        HERE.path(),
                        request -> request.submit(again -> show(again, null), () -> show(request, explain(request)))));
    }

    private Rehearsal.Report explain(PageRequest request) {
        return explanations.explain(
                request.member(),
                new ExplainService.Question(
                        request.field("user", request.registry().directory()::userName),
                        request.field("server"),
                        request.field("tool", Values::text),
                        arguments(request)));
    }

    private static RawJson arguments(PageRequest request) {
        String typed = request.field("arguments");
        try {
            return typed.isEmpty()
                    ? RawJson.EMPTY_OBJECT
                    : JsonReader.strict(request.registry().max().jsonDepth()).read(typed.getBytes(UTF_8), 0);
        } catch (MalformedJsonException e) {
            throw new FieldException("arguments", "cannot be read as JSON: " + e.getMessage());
        }
    }

    private static Response show(PageRequest request, Rehearsal.@Nullable Report report) {
        List<String> servers = request.registry().servers().keySet().stream()
                .filter(request.may()::manages)
                .sorted()
                .toList();
        if (servers.isEmpty()) {
            request.may().requireAdmin();
        }
        return request.render("policies/explain.jte", new View(servers, request.form(), report));
    }
}
