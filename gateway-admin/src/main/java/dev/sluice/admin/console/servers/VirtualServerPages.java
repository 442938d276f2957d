package dev.sluice.admin.console.servers;

import dev.sluice.admin.config.EntryKinds;
import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.tools.ToolService;
import dev.sluice.core.http.Response;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import dev.sluice.core.registry.VirtualServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The builder: tools are picked from the servers that one manages. */
public record VirtualServerPages(EntryService entries, ToolService tools) {
    /** The names are those that the virtual server has for it: none, one or several. */
    public record Choice(String server, ToolSetting tool, List<String> names) {
        public String reference() {
            return server + "/" + tool.name();
        }

        public String aliases() {
            return names.equals(List.of(tool.exposedName())) ? "" : String.join(", ", names);
        }
    }

    public record View(Draft draft, Map<String, List<Choice>> choices) {}

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/servers/-/virtual", request -> show(request, blank())),
                PageRoute.post("/servers/-/virtual", request -> save(request, blank())),
                PageRoute.get("/servers/-/virtual/{name}", request -> show(request, existing(request))),
                PageRoute.post("/servers/-/virtual/{name}", request -> save(request, existing(request))),
                PageRoute.post("/servers/-/virtual/{name}/delete", request -> delete(request, existing(request))));
    }

    private Response show(PageRequest request, Draft draft) {
        return request.render("servers/virtual.jte", new View(draft, choices(request, draft)));
    }

    private Response save(PageRequest request, Draft draft) {
        return request.submit(again -> show(again, draft), () -> {
            ObjectNode settings = new FormPatch(request, draft.settings())
                    .lists("access.users")
                    .applied();
            ArrayNode picked = settings.putArray("tools");
            for (String reference : request.named("pick:")) {
                List<String> aliases = request.list("as:" + reference);
                if (aliases.isEmpty()) {
                    picked.add(reference);
                }
                aliases.forEach(alias -> picked.add(reference + " as " + alias));
            }
            if (picked.isEmpty()) {
                throw AdminException.invalid("Pick at least one tool.");
            }
            String name = draft.save(request, entries, settings);
            return request.done(
                    Link.to("servers"),
                    "Saved %s. Clients reach it at %s"
                            .formatted(name, request.registry().publicUrl().mcp(name)));
        });
    }

    private Response delete(PageRequest request, Draft draft) {
        return request.submit(again -> show(again, draft), () -> draft.delete(request, entries));
    }

    /** By server: the tools that are on, and those picked already. */
    private Map<String, List<Choice>> choices(PageRequest request, Draft draft) {
        Optional<VirtualServer> saved =
                Optional.ofNullable(request.registry().virtualServers().get(draft.name()));
        Map<String, List<Choice>> choices = new TreeMap<>();
        for (Server server : request.registry().servers().values()) {
            if (!request.may().manages(server.name())) {
                continue;
            }
            Map<String, List<String>> names = new TreeMap<>();
            tools.list(request.member(), server.name(), Paging.ALL).items().stream()
                    .filter(listed -> listed.setting().enabled())
                    .forEach(listed -> names.put(listed.setting().name(), new ArrayList<>()));
            saved.stream()
                    .flatMap(virtual -> virtual.routes().values().stream())
                    .filter(route -> route.source().name().equals(server.name()))
                    .map(Mount.Route::setting)
                    .forEach(offer -> names.computeIfAbsent(offer.name(), any -> new ArrayList<>())
                            .add(offer.exposedName()));
            names.forEach((tool, offered) -> choices.computeIfAbsent(server.name(), any -> new ArrayList<>())
                    .add(new Choice(server.name(), server.tools().of(tool), offered)));
        }
        return choices;
    }

    private static Draft blank() {
        return Draft.blank(EntryKinds.VIRTUAL_SERVERS);
    }

    private Draft existing(PageRequest request) {
        return Draft.of(request, entries, EntryKinds.VIRTUAL_SERVERS);
    }
}
