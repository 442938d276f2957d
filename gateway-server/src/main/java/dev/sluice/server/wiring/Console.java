package dev.sluice.server.wiring;

import dev.sluice.admin.console.Doorway;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.console.approvals.ApprovalPages;
import dev.sluice.admin.console.calls.ActivityPages;
import dev.sluice.admin.console.calls.CallPages;
import dev.sluice.admin.console.guide.GuidePage;
import dev.sluice.admin.console.home.HomePages;
import dev.sluice.admin.console.home.TokenForms;
import dev.sluice.admin.console.metrics.MetricsPages;
import dev.sluice.admin.console.people.AccountPages;
import dev.sluice.admin.console.people.TeamPages;
import dev.sluice.admin.console.people.UserPages;
import dev.sluice.admin.console.playground.PlaygroundPages;
import dev.sluice.admin.console.policies.BalancesPage;
import dev.sluice.admin.console.policies.ExplainPage;
import dev.sluice.admin.console.policies.PolicyPages;
import dev.sluice.admin.console.servers.AccessPages;
import dev.sluice.admin.console.servers.CredentialPages;
import dev.sluice.admin.console.servers.ServerPages;
import dev.sluice.admin.console.servers.SettingsPages;
import dev.sluice.admin.console.servers.VirtualServerPages;
import dev.sluice.admin.console.tools.ToolPages;
import dev.sluice.core.http.Route;
import java.util.ArrayList;
import java.util.List;

/** The pages of the web console, on the same services as the API. */
final class Console {
    private Console() {}

    static List<Route> routes(Installation installation, Identities identities, Administration services) {
        List<PageRoute> pages = new ArrayList<>();
        TokenForms tokens = new TokenForms(services.tokens);
        pages.addAll(new HomePages(services.connections, tokens, services.users, services.approvals, services.budgets)
                .routes());
        pages.add(GuidePage.route());
        pages.addAll(new UserPages(services.users, tokens).routes());
        pages.addAll(new TeamPages(services.entries).routes());
        pages.addAll(new AccountPages(services.entries, tokens).routes());
        pages.addAll(new ApprovalPages(services.approvals).routes());
        pages.addAll(new ServerPages(services.entries, services.pauses, services.snowflake).routes());
        pages.addAll(new SettingsPages(services.entries).routes());
        pages.addAll(new AccessPages(services.entries).routes());
        pages.addAll(new CredentialPages(services.connections, services.overrides, services.secrets).routes());
        pages.addAll(new VirtualServerPages(services.entries, services.tools).routes());
        pages.addAll(new ToolPages(services.entries, services.tools).routes());
        pages.addAll(new PlaygroundPages(services.playground, services.tools, services.connections).routes());
        pages.addAll(new MetricsPages(services.usage).routes());
        pages.addAll(new CallPages(services.history).routes());
        pages.addAll(new ActivityPages(services.activity).routes());
        pages.addAll(new PolicyPages(services.entries, services.channels).routes());
        pages.addAll(new BalancesPage(services.budgets, services.snowflake).routes());
        pages.addAll(new ExplainPage(services.explanations).routes());
        return new Doorway(
                        identities.sessions,
                        installation::registry,
                        installation.store().revisions())
                .routes(pages);
    }
}
