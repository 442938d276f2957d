package dev.sluice.admin.console.tools;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.admin.config.EntryKinds;
import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.console.FieldException;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.console.Words;
import dev.sluice.admin.console.servers.Draft;
import dev.sluice.admin.console.servers.FormPatch;
import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Slice;
import dev.sluice.admin.tools.ToolFlag;
import dev.sluice.admin.tools.ToolService;
import dev.sluice.core.catalog.Hints;
import dev.sluice.core.catalog.Tool;
import dev.sluice.core.config.ConfigException;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.Json;
import dev.sluice.core.registry.Server;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A tool is named in the query, since an upstream may call it anything. */
public record ToolPages(EntryService entries, ToolService tools) {
    /** The address is null unless the server lists its tools for each person's own login. */
    public record ListView(
            Draft server, boolean newToolsOn, @Nullable URI connect, Slice<Row> rows) {}

    /** The review is null unless the definition has changed. */
    public record ToolView(Draft server, Row row, ToolService.@Nullable Review review) {
        public String shown(String key) {
            return FormPatch.shown(server.settings().path("tools").path(row.name()), key);
        }
    }

    public record Row(String server, ToolService.Listed listed) {
        public String name() {
            return listed.setting().name();
        }

        public Link link() {
            return Link.to("servers", server, "tool").with("name", name());
        }

        public String anchor() {
            return ToolPages.anchor(name());
        }

        public String description() {
            return requireNonNullElse(
                    listed.setting().description(),
                    listed.definition() == null ? "" : listed.definition().description());
        }

        public Optional<Hints> hints() {
            return Optional.ofNullable(listed.definition()).map(known -> new Tool(listed.setting(), known).hints());
        }
    }

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/servers/{name}/tools", this::list),
                PageRoute.post("/servers/{name}/tools", request -> request.submit(this::list, () -> flip(request))),
                PageRoute.post(
                        "/servers/{name}/tools/refresh", request -> request.submit(this::list, () -> refresh(request))),
                PageRoute.post(
                        "/servers/{name}/tools/default",
                        request -> request.submit(this::list, () -> setDefault(request))),
                PageRoute.get("/servers/{name}/tool", this::show),
                PageRoute.post("/servers/{name}/tool", request -> request.submit(this::show, () -> save(request))),
                PageRoute.post(
                        "/servers/{name}/tool/accept", request -> request.submit(this::show, () -> accept(request))));
    }

    private Response list(PageRequest request) {
        Server server = request.may().managedServer(request.path("name"));
        Slice<ToolService.Listed> listed = tools.list(request.member(), server.name(), request.paging());
        return request.render(
                "tools/list.jte",
                new ListView(
                        draft(request),
                        server.tools().newToolsEnabled(),
                        server.isPerUser()
                                ? request.registry()
                                        .publicUrl()
                                        .connect(
                                                server.name(),
                                                request.member().user().id())
                                : null,
                        new Slice<>(
                                listed.items().stream()
                                        .map(tool -> new Row(server.name(), tool))
                                        .toList(),
                                listed.next())));
    }

    /** One switch, or all that are ticked. After one, the browser comes back to where it was. */
    private Response flip(PageRequest request) {
        boolean on = request.isChecked("on");
        String one = request.form().getOrDefault(on ? "on" : "off", "");
        List<String> names = one.isEmpty() ? request.named("pick:") : List.of(one);
        if (names.isEmpty()) {
            throw AdminException.invalid("Tick the tools first.");
        }
        edit(
                request,
                names.stream()
                        .collect(Collectors.toMap(
                                name -> name, name -> Json.object().put("enabled", on))));
        return one.isEmpty()
                ? request.done(
                        back(request),
                        "Switched %s %s.".formatted(on ? "on" : "off", Words.count(names.size(), "tool")))
                : Response.empty(303).header("Location", back(request) + "#" + anchor(one));
    }

    private Response refresh(PageRequest request) {
        tools.refresh(request.member(), request.path("name"));
        return request.done(back(request), "These are the tools that the server lists now.");
    }

    private Response setDefault(PageRequest request) {
        String choice = request.field("new_tools");
        entries.patch(
                request.member(),
                EntryKinds.SERVERS,
                request.path("name"),
                request.field("version"),
                Json.object().put("new_tools", choice));
        return request.done(back(request), "New tools are now %s.".formatted(choice));
    }

    private Response show(PageRequest request) {
        Row row = row(request);
        boolean changed = row.listed.flags().stream().anyMatch(flag -> flag.kind() == ToolFlag.Kind.CHANGED);
        return request.render(
                "tools/tool.jte",
                new ToolView(
                        draft(request), row, changed ? tools.review(request.member(), row.server, row.name()) : null));
    }

    private Response save(PageRequest request) {
        Row row = row(request);
        FormPatch form = new FormPatch(
                        request, draft(request).settings().path("tools").path(row.name()))
                .text("alias", "description")
                .lists("users")
                .flags("read_only", "destructive");
        try {
            edit(request, Map.of(row.name(), form.patch()));
        } catch (ConfigException e) {
            // The path is servers.NAME.tools.TOOL.KEY.
            throw e.path().size() > 4 && e.path().subList(2, 4).equals(List.of("tools", row.name()))
                    ? new FieldException(e.path().get(4), e.complaint())
                    : e;
        }
        return request.done(row.link(), "Saved. Clients get it when they next list tools.");
    }

    private Response accept(PageRequest request) {
        Row row = row(request);
        tools.accept(request.member(), row.server, row.name(), request.field("reviewed"));
        return request.done(row.link(), "Accepted. Clients now get the new definition.");
    }

    private void edit(PageRequest request, Map<String, ObjectNode> patches) {
        tools.edit(request.member(), request.path("name"), request.field("version"), patches);
    }

    private Row row(PageRequest request) {
        String server = request.path("name");
        return tools.list(request.member(), server, Paging.ALL).items().stream()
                .map(listed -> new Row(server, listed))
                .filter(row -> row.name().equals(request.query("name")))
                .findFirst()
                .orElseThrow(() -> AdminException.notFound("tool", request.query("name")));
    }

    private Draft draft(PageRequest request) {
        return Draft.of(request, entries, EntryKinds.SERVERS);
    }

    private static Link back(PageRequest request) {
        return Link.to("servers", request.path("name"), "tools").with("cursor", request.query("cursor"));
    }

    private static String anchor(String tool) {
        return "tool-" + Digests.sha256(tool).substring(0, 8);
    }
}
