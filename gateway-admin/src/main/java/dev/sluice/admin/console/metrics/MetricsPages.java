package dev.sluice.admin.console.metrics;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.admin.calls.CallRoutes;
import dev.sluice.admin.console.FieldException;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.service.Permissions;
import dev.sluice.admin.service.Slice;
import dev.sluice.admin.usage.Figures;
import dev.sluice.admin.usage.Overview;
import dev.sluice.admin.usage.Report;
import dev.sluice.admin.usage.UsageService;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.core.usage.Range;
import dev.sluice.core.usage.Usage;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public record MetricsPages(UsageService usage) {
    public static final Link OVERVIEW = Link.to("metrics-overview");
    public static final Link REPORT = Link.to("metrics-overview", "report");
    public static final int ROWS = 15;

    /** Links to the calls behind a figure start at {@code since}. */
    public record OverviewView(
            Range range, Instant since, Overview overview, List<String> servers, List<String> teams) {
        public String charts() {
            return Charts.of(overview);
        }

        public Link calls(Link here) {
            return Link.to("calls")
                    .with("since", since.toString())
                    .with("server", here.query().get("server"))
                    .with("tool", here.query().get("tool"))
                    .with("user", here.query().get("user"));
        }
    }

    public record ReportView(Report report, List<String> months) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get(
                        OVERVIEW.path(),
                        request -> request.submit(again -> overview(again, Range.DAY, null), () -> overview(request))),
                PageRoute.get(
                        REPORT.path(),
                        request -> request.render(
                                "metrics/report.jte",
                                new ReportView(
                                        report(request),
                                        usage.months().stream()
                                                .map(YearMonth::toString)
                                                .toList()))),
                PageRoute.get(REPORT.path() + ".csv", this::export));
    }

    /** Whose calls these are, in a sentence. */
    public static String scope(Usage.Filter filter, Permissions may) {
        if (filter.userId() != null) {
            return "Your own calls.";
        }
        return may.isAdmin() ? "" : "Calls to the servers that you manage.";
    }

    /** An empty choice for all, and then the servers that the reader has a role on. */
    public static List<String> servers(PageRequest request) {
        return choices(
                request.registry().servers().keySet().stream().filter(request.may()::sees), request.query("server"));
    }

    /** A filter's value; null if it was left empty. */
    public static <T> @Nullable T filter(PageRequest request, String name, Function<String, T> parser) {
        if (request.field(name).indexOf('\0') >= 0) {
            throw new FieldException(name, "must not hold a NUL");
        }
        return request.field(name).isEmpty() ? null : request.field(name, parser);
    }

    public static @Nullable String filter(PageRequest request, String name) {
        return filter(request, name, Function.identity());
    }

    private Response overview(PageRequest request) {
        return overview(
                request,
                requireNonNullElse(filter(request, "range", Range::parse), Range.DAY),
                new UsageService.Question(
                        filter(request, "server"),
                        filter(request, "tool"),
                        filter(request, "user", CallRoutes::callerName),
                        filter(request, "team")));
    }

    /** With no question, the page has its form alone. */
    private Response overview(PageRequest request, Range range, UsageService.@Nullable Question question) {
        Overview overview = question == null
                ? new Overview(Usage.Filter.ALL, new Figures(), List.of(), List.of(), List.of(), List.of())
                : usage.overview(request.member(), range, question);
        Set<String> teams = request.may().isAdmin()
                ? request.registry().directory().teams().keySet()
                : request.member().teams();
        return request.render(
                "metrics/overview.jte",
                new OverviewView(
                        range,
                        range.whole(Instant.now()).since(),
                        overview,
                        servers(request),
                        choices(teams.stream(), request.query("team"))));
    }

    private Report report(PageRequest request) {
        return usage.report(
                request.member(),
                requireNonNullElse(
                        filter(request, "month", Report::parseMonth),
                        usage.months().get(0)));
    }

    private Response export(PageRequest request) {
        Report report = report(request);
        return Spreadsheet.of(
                "usage-" + report.month(),
                paging -> new Slice<>(report.lines(), null),
                line -> Json.object()
                        .put("month", report.month().toString())
                        .put("teams", String.join(" + ", line.teams()))
                        .put("people", line.people())
                        .put("calls", line.sums().calls())
                        .put("estimated_bytes", Math.round(line.sums().bytes()))
                        .put("estimated_credits", line.sums().credits())
                        .put("estimated_cost", report.cost(line.sums()))
                        .put("note", Report.LEAVES_OUT));
    }

    private static List<String> choices(Stream<String> known, String chosen) {
        return Stream.concat(known, Stream.of("", chosen)).distinct().sorted().toList();
    }
}
