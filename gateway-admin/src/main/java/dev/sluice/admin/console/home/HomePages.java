package dev.sluice.admin.console.home;

import dev.sluice.admin.approvals.ApprovalService;
import dev.sluice.admin.budgets.BudgetService;
import dev.sluice.admin.connections.ConnectionService;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.tokens.TokenService;
import dev.sluice.admin.users.UserService;
import dev.sluice.auth.grant.ClientGrant;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Member;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.vault.Connection;
import dev.sluice.policy.approval.ApprovalRequest;
import dev.sluice.policy.budget.Balance;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

public record HomePages(
        ConnectionService connections,
        TokenForms tokens,
        UserService users,
        ApprovalService approvals,
        BudgetService budgets) {
    private static final Link HOME = Link.to();

    public record View(
            List<Mount> servers,
            List<Consent> consents,
            List<ApprovalRequest> requests,
            List<Balance> budgets,
            List<TokenService.Listed> tokens,
            List<ClientGrant> clients) {}

    /** Where the user stands with a server that takes each person's own login. An override stands in for one. */
    public record Consent(String server, @Nullable Connection connection, boolean isOverridden) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/", this::show),
                PageRoute.post("/me/connections/{server}/disconnect", this::disconnect),
                PageRoute.post("/me/clients/{id}/revoke", this::signOut),
                PageRoute.post(
                        "/me/tokens",
                        page -> page.submit(
                                this::show,
                                () -> tokens.create(page, page.member().user().name(), HOME))),
                PageRoute.post("/me/tokens/{id}/revoke", page -> tokens.revoke(page, HOME)));
    }

    private Response show(PageRequest page) {
        Member me = page.member();
        return page.render(
                "home/home.jte",
                new View(
                        page.registry().mounts().stream()
                                .filter(mount -> mount.users().include(me))
                                .toList(),
                        consents(page.registry(), me),
                        approvals
                                .ownOpen(me, new Paging(null, Paging.DEFAULT_LIMIT))
                                .items(),
                        budgets.mine(me),
                        tokens.live(page, me.user().name()),
                        users.clients(me, "me")));
    }

    /** A connection is listed even once access is lost, so that it can be taken back. */
    private List<Consent> consents(Registry registry, Member me) {
        Map<String, Connection> made = connections.own(me, new Paging(null, Paging.MAX_LIMIT)).items().stream()
                .collect(Collectors.toMap(Connection::server, connection -> connection));
        return registry.servers().values().stream()
                .filter(server ->
                        made.containsKey(server.name()) || (server.isPerUser() && registry.reaches(me, server)))
                .map(server ->
                        new Consent(server.name(), made.get(server.name()), connections.isOverridden(me, server)))
                .toList();
    }

    private Response disconnect(PageRequest page) {
        ConnectionService.Ended ended = connections.disconnect(page.member(), page.path("server"));
        return page.done(
                HOME,
                "Disconnected from %s. %s"
                        .formatted(page.path("server"), ended.remnant().note()));
    }

    private Response signOut(PageRequest page) {
        users.revokeClient(page.member(), "me", page.path("id"));
        return page.done(HOME, "Signed the client out.");
    }
}
