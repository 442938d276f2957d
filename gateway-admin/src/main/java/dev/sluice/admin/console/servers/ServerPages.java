package dev.sluice.admin.console.servers;

import dev.sluice.admin.config.Entry;
import dev.sluice.admin.config.EntryKind;
import dev.sluice.admin.config.EntryKinds;
import dev.sluice.admin.config.EntryService;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.console.PageRequest;
import dev.sluice.admin.console.PageRoute;
import dev.sluice.admin.pauses.PauseService;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.snowflake.AccountProbe;
import dev.sluice.admin.snowflake.SnowflakeService;
import dev.sluice.core.http.Response;
import dev.sluice.core.pause.Pause;
import dev.sluice.core.pause.PauseStore;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The list of servers, and each one's overview. */
public record ServerPages(EntryService entries, PauseService pauses, SnowflakeService snowflake) {
    private static final List<AccountProbe.Status> WORST_FIRST =
            List.of(AccountProbe.Status.FAIL, AccountProbe.Status.COULD_NOT_RUN, AccountProbe.Status.PASS);

    public record ListView(
            List<Entry> servers,
            List<Entry> virtualServers,
            List<Entry> groups,
            Registry registry,
            Set<String> paused) {
        public Server server(Entry entry) {
            return registry.server(entry.name()).orElseThrow();
        }
    }

    /** The checks are empty until they are asked for. */
    public record Overview(
            Server server, boolean isUser, List<PauseStore.Entry> pauses, List<AccountProbe.Check> checks) {
        public boolean isPaused() {
            return pauses.stream().anyMatch(entry -> entry.pause().equals(whole(server.name())));
        }
    }

    public List<PageRoute> routes() {
        return List.of(
                PageRoute.get("/servers", this::list),
                PageRoute.get("/servers/{name}", this::show),
                PageRoute.post("/servers/{name}/check", request -> request.submit(this::show, () -> check(request))),
                PageRoute.post("/servers/{name}/pause", request -> request.submit(this::show, () -> pause(request))),
                PageRoute.post("/servers/{name}/resume", request -> request.submit(this::show, () -> resume(request))));
    }

    private Response list(PageRequest request) {
        Registry registry = request.registry();
        List<Pause> inForce = pauses.list(request.member()).stream()
                .map(PauseStore.Entry::pause)
                .toList();
        return request.render(
                "servers/list.jte",
                new ListView(
                        all(request, EntryKinds.SERVERS)
                                .filter(entry -> registry.server(entry.name()).isPresent())
                                .toList(),
                        all(request, EntryKinds.VIRTUAL_SERVERS).toList(),
                        all(request, EntryKinds.SERVER_GROUPS)
                                .filter(entry -> entry.settings() != null)
                                .toList(),
                        registry,
                        registry.servers().keySet().stream()
                                .filter(name -> inForce.contains(whole(name)))
                                .collect(Collectors.toSet())));
    }

    private Response show(PageRequest request) {
        return show(request, List.of());
    }

    private Response check(PageRequest request) {
        return show(
                request,
                snowflake.doctor(request.member(), request.path("name")).stream()
                        .sorted(Comparator.comparing(check -> WORST_FIRST.indexOf(check.status())))
                        .toList());
    }

    private Response show(PageRequest request, List<AccountProbe.Check> checks) {
        Server server = request.may().visibleServer(request.path("name"));
        List<PauseStore.Entry> own = pauses.list(request.member()).stream()
                .filter(entry -> server.name().equals(entry.pause().server()))
                .toList();
        return request.render(
                "servers/overview.jte", new Overview(server, request.may().isAmong(server.users()), own, checks));
    }

    private Response pause(PageRequest request) {
        String name = request.path("name");
        pauses.pause(request.member(), whole(name), request.field("reason"));
        return request.done(Link.to("servers", name), "Calls to %s are stopped.".formatted(name));
    }

    private Response resume(PageRequest request) {
        String name = request.path("name");
        Pause ended = pauses.resume(
                request.member(),
                new Pause(name, request.form().get("tool"), request.form().get("user")));
        return request.done(Link.to("servers", name), "Resumed %s.".formatted(ended.describe()));
    }

    private Stream<Entry> all(PageRequest request, EntryKind kind) {
        return entries.list(request.member(), kind, Paging.ALL).items().stream();
    }

    private static Pause whole(String server) {
        return new Pause(server, null, null);
    }
}
