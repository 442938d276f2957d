package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Route;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Principals;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A chosen set of tools from several servers. Its users get those tools only, under their sources' policies. */
public record VirtualServer(String name, Principals users, List<Server> sources, Map<String, Route> routes)
        implements Mount {
    private static final Pattern ENTRY = Pattern.compile("([^/]+)/(.+?)(?:\\s+as\\s+(\\S+))?");

    static VirtualServer read(String name, Section entry, Directory directory, Map<String, Server> servers) {
        Map<String, Route> routes = new LinkedHashMap<>();
        var unused = entry.list("tools", written -> {
            Route route = route(name, written.strip(), servers);
            Route rival = routes.put(route.setting().exposedName(), route);
            if (rival != null) {
                throw new IllegalArgumentException("'%s' is taken by %s/%s; rename one, as in '%s/%s as other_name'"
                        .formatted(
                                route.setting().exposedName(),
                                rival.source().name(),
                                rival.setting().name(),
                                route.source().name(),
                                route.setting().name()));
            }
            return route;
        });
        if (routes.isEmpty()) {
            throw entry.missing("tools");
        }
        if (routes.containsKey(CONNECT_TOOL)
                && routes.values().stream().anyMatch(route -> route.source().isPerUser())) {
            throw entry.error(
                    "tools",
                    "'connect' is taken by the tool that asks users to connect; give yours an alias, as in 'SERVER/TOOL as other_name'");
        }
        return new VirtualServer(
                name,
                entry.section("access", access -> directory.principals(access, "users")),
                routes.values().stream().map(Route::source).distinct().toList(),
                Collections.unmodifiableMap(routes));
    }

    /** The source that an entry of {@code tools} names, if it has the form of one. */
    public static Optional<String> sourceIn(String written) {
        Matcher entry = ENTRY.matcher(written.strip());
        return entry.matches() ? Optional.of(entry.group(1)) : Optional.empty();
    }

    private static Route route(String virtualName, String written, Map<String, Server> servers) {
        Matcher entry = ENTRY.matcher(written);
        if (!entry.matches()) {
            throw new IllegalArgumentException("must be SERVER/TOOL, or SERVER/TOOL as ALIAS");
        }
        Server source = Values.reference("server", servers).apply(entry.group(1));
        ToolSetting setting = source.tools().referredToAs(entry.group(2));
        String exposedName = entry.group(3) == null ? setting.exposedName() : Values.name(entry.group(3));
        if (virtualName.length() + exposedName.length() > ToolSetting.MAX_NAME_WITH_SERVER) {
            throw new IllegalArgumentException(
                    "'%s' is too long for some clients (over %d characters with the server's name); give it an alias, as in '%s/%s as short_name'"
                            .formatted(exposedName, ToolSetting.MAX_NAME_WITH_SERVER, source.name(), setting.name()));
        }
        return new Route(source, setting.exposedAs(exposedName));
    }

    @Override
    public Route route(String exposedName) {
        Route route = routes.get(exposedName);
        return route != null ? route : new Route(sources.get(0), ToolSetting.unnamed(exposedName, false));
    }

    @Override
    public List<ToolSetting> offers(Server source, String tool) {
        return routes.values().stream()
                .filter(route -> route.source().name().equals(source.name())
                        && route.setting().name().equals(tool))
                .map(Route::setting)
                .toList();
    }
}
