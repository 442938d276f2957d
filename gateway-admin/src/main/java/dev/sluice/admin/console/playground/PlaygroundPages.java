package dev.sluice.admin.console.playground;

import dev.sluice.admin.connections.ConnectionService;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.tools.ToolService;
import dev.sluice.core.http.Response;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.mcp.RpcException;
import dev.sluice.core.registry.Mount;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.ToolSetting;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** For the users of a server, real or virtual. */
public record PlaygroundPages(Playground playground, ToolService tools, ConnectionService connections) {
    /**
     * What there is to choose from.
     *
     * @param off the tools that nobody can run, which only managers are told of
     * @param unconnected where to connect, by the name of each source that needs it
     */
    public record Menu(
            Mount mount, boolean isUser, List<JsonNode> tools, List<String> off, Map<String, URI> unconnected) {
        public Link link(String tool) {
            return Link.to("servers", mount.name(), "playground").with("tool", tool);
        }
    }

    /** The tool is null if it cannot be run. */
    public record View(
            Menu menu,
            String name,
            @Nullable JsonNode tool,
            boolean asJson,
            Map<String, String> typed,
            @Nullable Reply reply) {
        public List<Parameter> parameters() {
            return tool == null ? List.of() : Parameter.of(tool);
        }

        public Link link(boolean json) {
            return menu.link(name).with("as", json ? "json" : null);
        }

        View with(Reply given) {
            return new View(menu, name, tool, asJson, typed, given);
        }
    }

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/servers/{name}/playground", request -> show(request, view(request, Map.of()))),
                PageRoute.post(
                        "/servers/{name}/playground",
                        request -> request.submit(
                                again -> again.render("playground/unsent.jte", again.form()),
                                () -> run(request, view(request, request.form())))));
    }

    private Response run(PageRequest request, View view) {
        if (view.tool == null) {
            throw AdminException.conflict("The call did not run: this tool is off, or is not offered to you.");
        }
        return request.submit(again -> show(again, view), () -> {
            RawJson arguments = arguments(request, view);
            try {
                return show(
                        request,
                        view.with(Reply.of(
                                playground.call(request.member(), request.path("name"), view.name, arguments))));
            } catch (RpcException e) {
                return show(request, view.with(Reply.of(e)));
            }
        });
    }

    private static RawJson arguments(PageRequest request, View view) {
        if (view.asJson) {
            return Parameter.json(request, "arguments", "object");
        }
        ObjectText arguments = new ObjectText();
        view.parameters()
                .forEach(parameter ->
                        parameter.read(request).ifPresent(value -> arguments.put(parameter.name(), value)));
        return RawJson.of(arguments);
    }

    private static Response show(PageRequest request, View view) {
        return request.render("playground/page.jte", view);
    }

    private View view(PageRequest request, Map<String, String> typed) {
        Menu menu = menu(request);
        // Only a page that is being opened may choose for the user.
        String name = request.query("tool").isEmpty() && typed.isEmpty() && !menu.tools.isEmpty()
                ? name(menu.tools.get(0))
                : request.query("tool");
        JsonNode tool = menu.tools.stream()
                .filter(offered -> name(offered).equals(name))
                .findFirst()
                .orElse(null);
        return new View(menu, name, tool, request.query("as").equals("json"), typed, null);
    }

    private Menu menu(PageRequest request) {
        String name = request.path("name");
        Optional<Mount> usable =
                request.registry().mount(name).filter(mount -> request.may().isAmong(mount.users()));
        if (usable.isEmpty()) {
            return new Menu(request.may().visibleServer(name), false, List.of(), List.of(), Map.of());
        }
        List<JsonNode> offered = offered(request);
        boolean mustConnect = offered.stream().anyMatch(PlaygroundPages::isConnect);
        Map<String, URI> unconnected = mustConnect ? unconnected(request, usable.get()) : Map.of();
        List<String> off = usable.get() instanceof Server && request.may().manages(name)
                ? tools.list(request.member(), name, Paging.ALL).items().stream()
                        .map(ToolService.Listed::setting)
                        .filter(setting -> !setting.enabled())
                        .map(ToolSetting::exposedName)
                        .toList()
                : List.of();
        return new Menu(
                usable.get(),
                true,
                offered.stream()
                        .filter(tool -> unconnected.isEmpty() || !isConnect(tool))
                        .toList(),
                off,
                unconnected);
    }

    private List<JsonNode> offered(PageRequest request) {
        try {
            return playground.tools(request.member(), request.path("name"));
        } catch (RpcException e) {
            throw new AdminException(502, "The server did not list its tools: " + e.getMessage());
        }
    }

    private Map<String, URI> unconnected(PageRequest request, Mount mount) {
        Map<String, URI> links = new TreeMap<>();
        mount.sources().stream()
                .filter(Server::isPerUser)
                .map(Server::name)
                .forEach(source -> links.put(
                        source,
                        request.registry()
                                .publicUrl()
                                .connect(source, request.member().user().id())));
        connections.own(request.member(), Paging.ALL).items().forEach(connection -> links.remove(connection.server()));
        return links;
    }

    private static boolean isConnect(JsonNode tool) {
        return name(tool).equals(Mount.CONNECT_TOOL);
    }

    private static String name(JsonNode tool) {
        return tool.path("name").asString("");
    }
}
