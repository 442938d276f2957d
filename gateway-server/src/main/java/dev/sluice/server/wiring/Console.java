package dev.sluice.server.wiring;

import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.console.Doorway;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.console.approvals.ApprovalPages;
import dev.sluice.admin.console.calls.ActivityPages;
import dev.sluice.admin.console.calls.CallPages;
import dev.sluice.admin.console.metrics.MetricsPages;
import dev.sluice.admin.console.policies.ExplainPage;
import dev.sluice.admin.console.policies.PolicyPages;
import dev.sluice.core.http.Route;
import java.util.ArrayList;
import java.util.List;

/** The pages of the web console, on the same services as the API. */
final class Console {
    private Console() {}

    static List<Route> routes(Installation installation, Identities identities, Administration services) {
        List<PageRoute> pages = new ArrayList<>();
        pages.addAll(new ApprovalPages(services.approvals).routes());
        pages.addAll(new MetricsPages(services.usage).routes());
        pages.addAll(new CallPages(services.history).routes());
        pages.addAll(new ActivityPages(services.activity).routes());
        pages.addAll(new PolicyPages(new EntryService(installation.running()), services.channels).routes());
        pages.addAll(new ExplainPage(services.explanations).routes());
        return new Doorway(
                        identities.sessions,
                        installation::registry,
                        installation.store().revisions())
                .routes(pages);
    }
}
