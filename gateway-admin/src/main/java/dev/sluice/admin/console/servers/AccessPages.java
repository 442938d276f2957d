package dev.sluice.admin.console.servers;

import dev.sluice.admin.config.EntryKinds;
import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.core.http.Response;
import java.util.List;

/** Who holds each role, on a server or on a group of them. */
public record AccessPages(EntryService entries) {
    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/servers/{name}/access", this::showServer),
                PageRoute.post(
                        "/servers/{name}/access",
                        request -> request.submit(this::showServer, () -> saveServer(request))),
                PageRoute.get("/servers/-/groups", this::showNew),
                PageRoute.post(
                        "/servers/-/groups",
                        request -> request.submit(
                                this::showNew, () -> saveGroup(request, Draft.blank(EntryKinds.SERVER_GROUPS)))),
                PageRoute.get("/servers/-/groups/{name}", this::showGroup),
                PageRoute.post(
                        "/servers/-/groups/{name}",
                        request -> request.submit(this::showGroup, () -> saveGroup(request, group(request)))),
                PageRoute.post(
                        "/servers/-/groups/{name}/delete",
                        request -> request.submit(
                                this::showGroup, () -> group(request).delete(request, entries))));
    }

    private Response showServer(PageRequest request) {
        return request.render("servers/access.jte", Draft.of(request, entries, EntryKinds.SERVERS));
    }

    private Response showNew(PageRequest request) {
        request.may().requireAdmin();
        return request.render("servers/group.jte", Draft.blank(EntryKinds.SERVER_GROUPS));
    }

    private Response showGroup(PageRequest request) {
        return request.render("servers/group.jte", group(request));
    }

    private Response saveServer(PageRequest request) {
        String name = save(request, Draft.of(request, entries, EntryKinds.SERVERS));
        return request.done(Link.to("servers", name, "access"), "Saved. It holds from the next call.");
    }

    private Response saveGroup(PageRequest request, Draft group) {
        return request.done(Link.to("servers"), "Saved the group %s.".formatted(save(request, group)));
    }

    private String save(PageRequest request, Draft draft) {
        FormPatch roles =
                new FormPatch(request, draft.settings()).lists("access.users", "access.managers", "access.approvers");
        return draft.save(request, entries, roles.applied());
    }

    private Draft group(PageRequest request) {
        return Draft.of(request, entries, EntryKinds.SERVER_GROUPS);
    }
}
