package dev.sluice.admin.console.people;

import dev.sluice.admin.config.EntryKind;
import dev.sluice.admin.config.EntryKinds;
import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.console.FieldException;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.service.AdminException;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

public record TeamPages(EntryService entries) {
    private static final EntryKind TEAMS = EntryKinds.of("teams").orElseThrow();
    private static final Link LIST = Link.to("people", "teams");

    /** A team that the file declares has no version. */
    public record TeamView(Directory.Team team, @Nullable String version) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/people/teams", this::list),
                PageRoute.post(
                        "/people/teams", page -> page.submit(this::list, () -> save(page, page.field("name"), null))),
                PageRoute.get("/people/teams/{name}", this::show),
                PageRoute.post(
                        "/people/teams/{name}",
                        page -> page.submit(this::show, () -> save(page, page.path("name"), page.field("version")))),
                PageRoute.post("/people/teams/{name}/delete", page -> page.submit(this::show, () -> delete(page))));
    }

    private Response list(PageRequest page) {
        page.may().requireAdmin();
        return page.render(
                "people/teams.jte",
                List.copyOf(page.registry().directory().teams().values()));
    }

    private Response show(PageRequest page) {
        page.may().requireAdmin();
        String name = page.path("name");
        Directory.Team team = page.registry().directory().teams().get(name);
        if (team == null) {
            throw AdminException.notFound("team", name);
        }
        return page.render(
                "people/team.jte",
                new TeamView(team, entries.get(page.member(), TEAMS, name).version()));
    }

    private Response save(PageRequest page, String name, @Nullable String version) {
        page.may().requireAdmin();
        if (version == null && page.registry().directory().teams().containsKey(name)) {
            throw new FieldException("name", "is the name of a team already");
        }
        ObjectNode team = Json.object();
        page.list("members").forEach(team.putArray("members")::add);
        // A group's name may hold commas, as a directory's distinguished names do.
        page.field("idp_groups")
                .lines()
                .map(String::strip)
                .filter(group -> !group.isEmpty())
                .forEach(team.putArray("idp_groups")::add);
        entries.put(page.member(), TEAMS, name, version, team);
        return page.done(LIST, "Saved %s.".formatted(name));
    }

    private Response delete(PageRequest page) {
        entries.delete(page.member(), TEAMS, page.path("name"), page.field("version"));
        return page.done(LIST, "Deleted %s.".formatted(page.path("name")));
    }
}
