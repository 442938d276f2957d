package dev.sluice.admin.console.people;

import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.console.home.TokenForms;
import dev.sluice.admin.tokens.TokenService;
import dev.sluice.admin.users.UserService;
import dev.sluice.auth.grant.ClientGrant;
import dev.sluice.core.http.Response;
import java.util.List;
import java.util.Locale;

public record UserPages(UserService users, TokenForms tokens) {
    public record Person(UserService.Listed user, List<TokenService.Listed> tokens, List<ClientGrant> clients) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/people", this::list),
                PageRoute.get("/people/users/{name}", this::show),
                PageRoute.post("/people/users/{name}/deactivate", page -> {
                    UserService.Listed user = users.deactivate(page.member(), page.path("name"));
                    return page.done(here(page), "Deactivated %s.".formatted(user.name()));
                }),
                PageRoute.post("/people/users/{name}/reactivate", page -> {
                    UserService.Listed user = users.reactivate(page.member(), page.path("name"));
                    return page.done(here(page), "Reactivated %s.".formatted(user.name()));
                }),
                PageRoute.post("/people/users/{name}/tokens/{id}/revoke", page -> tokens.revoke(page, here(page))),
                PageRoute.post("/people/users/{name}/clients/{id}/revoke", page -> {
                    users.revokeClient(page.member(), page.path("name"), page.path("id"));
                    return page.done(here(page), "Signed the client out.");
                }));
    }

    private Response list(PageRequest page) {
        String wanted = page.query("find").toLowerCase(Locale.ROOT);
        List<UserService.Listed> found = users.list(page.member()).stream()
                .filter(user -> user.name().toLowerCase(Locale.ROOT).contains(wanted))
                .toList();
        return page.render("people/users.jte", page.paging().byKey(found, UserService.Listed::name));
    }

    private Response show(PageRequest page) {
        page.may().requireAdmin();
        UserService.Listed user = users.get(page.member(), page.path("name"));
        // An account's tokens are on its own page, and end with it.
        List<TokenService.Listed> live = user.profile().user().isAccount() ? List.of() : tokens.live(page, user.name());
        return page.render("people/user.jte", new Person(user, live, users.clients(page.member(), user.name())));
    }

    private static Link here(PageRequest page) {
        return Link.to("people", "users", page.path("name"));
    }
}
