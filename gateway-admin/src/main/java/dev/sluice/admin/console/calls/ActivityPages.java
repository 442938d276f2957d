package dev.sluice.admin.console.calls;

import static dev.sluice.admin.console.metrics.MetricsPages.filter;

import dev.sluice.admin.activity.ActivityRoutes;
import dev.sluice.admin.activity.ActivityService;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.console.metrics.MetricsPages;
import dev.sluice.admin.console.metrics.Spreadsheet;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Slice;
import dev.sluice.admin.tools.DefinitionDiff;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.http.Response;
import java.util.List;

public record ActivityPages(ActivityService activity) {
    /** The servers are those that the reader manages. An admin also has an empty choice, for all. */
    public record ListView(Slice<ActivityLog.Entry> entries, List<String> servers) {}

    /** The diff is a unified one. */
    public record EntryView(ActivityLog.Entry entry, List<String> diff) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get(
                        "/activity",
                        request -> request.render(
                                "calls/activity.jte", new ListView(find(request, request.paging()), servers(request)))),
                PageRoute.get(
                        "/activity.csv",
                        request -> Spreadsheet.of("activity", paging -> find(request, paging), ActivityRoutes::json)),
                PageRoute.get("/activity/{id}", this::entry));
    }

    private Slice<ActivityLog.Entry> find(PageRequest request, Paging paging) {
        String server = filter(request, "server");
        if (server == null && !request.may().isAdmin()) {
            server = servers(request).stream().findFirst().orElse(null);
        }
        return activity.list(
                request.member(),
                new ActivityLog.Filter(
                        filter(request, "actor"), filter(request, "action"), filter(request, "subject"), server),
                paging);
    }

    private Response entry(PageRequest request) {
        ActivityLog.Entry entry = activity.get(request.member(), CallPages.id(request, "change"));
        return request.render(
                "calls/change.jte",
                new EntryView(
                        entry,
                        DefinitionDiff.between(
                                entry.activity().before(), entry.activity().after())));
    }

    private static List<String> servers(PageRequest request) {
        return MetricsPages.servers(request).stream()
                .filter(request.may()::manages)
                .toList();
    }
}
