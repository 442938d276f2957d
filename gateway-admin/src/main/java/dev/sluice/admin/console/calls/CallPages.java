package dev.sluice.admin.console.calls;

import static dev.sluice.admin.console.metrics.MetricsPages.filter;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.admin.calls.CallJson;
import dev.sluice.admin.calls.CallRoutes;
import dev.sluice.admin.calls.CallService;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.console.Words;
import dev.sluice.admin.console.metrics.Amounts;
import dev.sluice.admin.console.metrics.MetricsPages;
import dev.sluice.admin.console.metrics.Spreadsheet;
import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Slice;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.log.Actuals;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.CallEntry;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.problem.Visible;
import dev.sluice.policy.sql.Sizes;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

public record CallPages(CallService calls) {
    public static final List<String> OUTCOMES = Stream.concat(
                    Stream.of(""), Stream.of(Outcome.values()).map(Values::label))
            .toList();
    public static final Map<String, String> OUTCOME_LABELS = Stream.concat(
                    Stream.of(Map.entry("", "Any")),
                    Stream.of(Outcome.values()).map(outcome -> Map.entry(Values.label(outcome), Words.label(outcome))))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    /** With {@code ownOnly}, the calls of others are left out. */
    public record ListView(Slice<LoggedCall> calls, List<String> servers, boolean ownOnly) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get(
                        "/calls",
                        request -> request.submit(
                                again -> list(again, new Slice<>(List.of(), null)),
                                () -> list(request, find(request, request.paging())))),
                PageRoute.get(
                        "/calls.csv",
                        request -> Spreadsheet.of("calls", paging -> find(request, paging), CallPages::row)),
                PageRoute.get(
                        "/calls/{id}",
                        request -> request.render("calls/call.jte", calls.get(request.member(), id(request, "call")))));
    }

    /** What is known of a call besides its arguments, by label. */
    public static Map<String, String> facts(LoggedCall call) {
        CallEntry entry = call.entry();
        CallEnding ending = call.ending();
        Map<String, String> facts = new LinkedHashMap<>();
        BiConsumer<String, @Nullable String> add = (label, value) -> {
            if (value != null && !value.isEmpty() && !value.equals(Amounts.NONE)) {
                facts.put(label, Visible.of(value));
            }
        };
        add.accept("Time", Words.exact(call.at()));
        add.accept("Duration", Amounts.duration(ending.duration()));
        add.accept("Caller", entry.caller().name());
        add.accept("Teams", String.join(", ", entry.teams()));
        add.accept("Credential", entry.via());
        add.accept("Client", entry.client());
        add.accept("Through", entry.facts().virtualServer());
        add.accept("Approver", entry.facts().approver());
        add.accept("Ran as", entry.login().user());
        add.accept("Role", entry.login().role());
        add.accept("Query id", ending.queryId());
        add.accept("Tables", String.join(", ", entry.facts().tables()));
        add.accept(
                "Est. scan",
                Amounts.bytes(
                        requireNonNullElse(entry.facts().estimatedBytes(), 0L).doubleValue()));
        add.accept("Est. credits", Amounts.credits(requireNonNullElse(ending.estimatedCredits(), 0.0)));
        Actuals.Cost actual = requireNonNullElse(call.actual(), new Actuals.Cost(null, null));
        add.accept("Actual scan", actual.bytes() == null ? null : Sizes.about(actual.bytes()));
        add.accept(
                "Actual credits",
                actual.credits() == null
                        ? null
                        : Amounts.credits(actual.credits().doubleValue()));
        add.accept("Repeated", call.count() == 1 ? null : Words.count(call.count(), "time"));
        return facts;
    }

    static long id(PageRequest request, String noun) {
        try {
            return Long.parseLong(request.path("id"));
        } catch (NumberFormatException e) {
            throw AdminException.notFound(noun, request.path("id"));
        }
    }

    private static Response list(PageRequest request, Slice<LoggedCall> found) {
        return request.render(
                "calls/list.jte",
                new ListView(
                        found, MetricsPages.servers(request), !request.may().manages(request.query("server"))));
    }

    private Slice<LoggedCall> find(PageRequest request, Paging paging) {
        Function<String, Instant> time = written -> Units.instant(written, Instant.now());
        return calls.list(
                request.member(),
                new CallHistory.Filter(
                        filter(request, "since", time),
                        filter(request, "until", time),
                        filter(request, "user", CallRoutes::callerName),
                        filter(request, "server"),
                        filter(request, "tool"),
                        filter(request, "outcome", Values.oneOf(Outcome.class)),
                        filter(request, "table")),
                paging);
    }

    /** The export's fields, with the arguments as they were written. */
    private static JsonNode row(LoggedCall call) {
        ObjectNode row = RawJson.of(CallJson.of(call)).tree().asObject();
        return row.put("arguments", call.entry().arguments());
    }
}
