package dev.sluice.admin.console.servers;

import dev.sluice.admin.config.Entry;
import dev.sluice.admin.config.EntryKinds;
import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.service.Paging;
import dev.sluice.core.http.Response;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Adding, editing and deleting a server, for admins. */
public record SettingsPages(EntryService entries) {
    private static final Pattern ACCOUNT =
            Pattern.compile("(?:https://)?([a-z0-9][a-z0-9.-]*?)(?:\\.snowflakecomputing\\.com/?)?");

    public record View(Draft draft, boolean fromParts, List<String> groups) {
        public AuthForm auth() {
            return fromParts ? AuthForm.SNOWFLAKE : AuthForm.ANY;
        }
    }

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/servers/-/new", this::showNew),
                PageRoute.post("/servers/-/new", request -> request.submit(this::showNew, () -> add(request))),
                PageRoute.get("/servers/{name}/settings", this::show),
                PageRoute.post("/servers/{name}/settings", request -> request.submit(this::show, () -> save(request))),
                PageRoute.post(
                        "/servers/{name}/delete",
                        request -> request.submit(
                                this::show, () -> existing(request).delete(request, entries))));
    }

    private Response showNew(PageRequest request) {
        request.may().requireAdmin();
        return request.render(
                "servers/new.jte", new View(Draft.blank(EntryKinds.SERVERS), isFromParts(request), groups(request)));
    }

    private Response show(PageRequest request) {
        return request.render("servers/settings.jte", new View(existing(request), false, groups(request)));
    }

    private Response add(PageRequest request) {
        Draft draft = Draft.blank(EntryKinds.SERVERS);
        ObjectNode settings = read(request, draft);
        if (isFromParts(request)) {
            settings.put(
                    "url",
                    "https://%s.snowflakecomputing.com/api/v2/databases/%s/schemas/%s/mcp-servers/%s"
                            .formatted(
                                    request.field("account", SettingsPages::account),
                                    request.field("database", SettingsPages::identifier),
                                    request.field("schema", SettingsPages::identifier),
                                    request.field("object", SettingsPages::identifier)));
        }
        String name = draft.save(request, entries, settings);
        return request.done(Link.to("servers", name, "tools"), "Added %s. Now choose its tools.".formatted(name));
    }

    private Response save(PageRequest request) {
        Draft draft = existing(request);
        draft.save(request, entries, read(request, draft));
        return request.done(Link.to("servers", draft.name(), "settings"), "Saved. It holds from the next call.");
    }

    private static ObjectNode read(PageRequest request, Draft draft) {
        return new FormPatch(request, draft.settings())
                .text("url", "group")
                .lists("access.users")
                .flags("allow_http")
                .applied()
                .set("auth", AuthForm.ANY.read(request, draft.settings().path("auth")));
    }

    private Draft existing(PageRequest request) {
        request.may().administeredServer(request.path("name"));
        return Draft.of(request, entries, EntryKinds.SERVERS);
    }

    /** The empty name stands for no group. */
    private List<String> groups(PageRequest request) {
        return Stream.concat(
                        Stream.of(""),
                        entries.list(request.member(), EntryKinds.SERVER_GROUPS, Paging.ALL).items().stream()
                                .map(Entry::name))
                .toList();
    }

    private static boolean isFromParts(PageRequest request) {
        return !request.query("kind").equals("remote");
    }

    /** In a host name, Snowflake takes a hyphen for each underscore of the account's. */
    private static String account(String typed) {
        Matcher account = ACCOUNT.matcher(typed.toLowerCase(Locale.ROOT).replace('_', '-'));
        if (!account.matches()) {
            throw new IllegalArgumentException("must be an account identifier, as in myorg-myaccount");
        }
        return account.group(1);
    }

    private static String identifier(String typed) {
        if (!typed.matches("[A-Za-z_][\\w$]*")) {
            throw new IllegalArgumentException(
                    "must be letters, digits, '_' and '$'; for a quoted name, add the server by its URL");
        }
        return typed;
    }
}
