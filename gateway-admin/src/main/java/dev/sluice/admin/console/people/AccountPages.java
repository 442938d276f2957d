package dev.sluice.admin.console.people;

import dev.sluice.admin.config.EntryKind;
import dev.sluice.admin.config.EntryKinds;
import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.console.FieldException;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.console.home.TokenForms;
import dev.sluice.admin.tokens.TokenService;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record AccountPages(EntryService entries, TokenForms tokens) {
    private static final EntryKind ACCOUNTS = EntryKinds.of("accounts").orElseThrow();

    /** An account that the file declares has no version. */
    public record AccountView(String name, @Nullable String version, List<TokenService.Listed> tokens) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/people/accounts", this::list),
                PageRoute.post("/people/accounts", page -> page.submit(this::list, () -> create(page))),
                PageRoute.get("/people/accounts/{name}", this::show),
                PageRoute.post("/people/accounts/{name}/delete", page -> page.submit(this::show, () -> delete(page))),
                PageRoute.post(
                        "/people/accounts/{name}/tokens",
                        page -> page.submit(this::show, () -> tokens.create(page, owner(page), here(page)))),
                PageRoute.post("/people/accounts/{name}/tokens/{id}/revoke", page -> tokens.revoke(page, here(page))));
    }

    private Response list(PageRequest page) {
        page.may().requireAdmin();
        return page.render("people/accounts.jte", entries.list(page.member(), ACCOUNTS, page.paging()));
    }

    private Response show(PageRequest page) {
        page.may().requireAdmin();
        String name = page.path("name");
        String version = entries.get(page.member(), ACCOUNTS, name).version();
        return page.render("people/account.jte", new AccountView(name, version, tokens.live(page, owner(page))));
    }

    private Response create(PageRequest page) {
        page.may().requireAdmin();
        String name = page.field("name");
        if (page.registry().directory().accounts().contains(name)) {
            throw new FieldException("name", "is the name of an account already");
        }
        entries.put(page.member(), ACCOUNTS, name, null, Json.object());
        return page.done(Link.to("people", "accounts", name), "Created %s. Now give it a token.".formatted(name));
    }

    private Response delete(PageRequest page) {
        entries.delete(page.member(), ACCOUNTS, page.path("name"), page.field("version"));
        return page.done(Link.to("people", "accounts"), "Deleted %s.".formatted(page.path("name")));
    }

    private static String owner(PageRequest page) {
        return User.ACCOUNT_PREFIX + page.path("name");
    }

    private static Link here(PageRequest page) {
        return Link.to("people", "accounts", page.path("name"));
    }
}
