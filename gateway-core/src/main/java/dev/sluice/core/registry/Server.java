package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.identity.Directory;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** One upstream, reached by clients at {@code /mcp/{name}}. Its access includes what its group gives. */
public record Server(String name, Connector connector, URI url, UpstreamAuth auth, Access access, ToolSettings tools) {
    static Server read(
            String name, Section server, Directory directory, Map<String, Access> groups, List<Connector> connectors) {
        Connector connector = connector(server, connectors);
        Function<String, URI> urls = Urls.web(server.get("allow_http", Values::flag, false));
        URI url = server.get("url", urls.compose(connector::normalise));
        return new Server(
                name,
                connector,
                url,
                server.findSection("auth", auth -> UpstreamAuth.read(auth, connector, url, urls))
                        .orElse(UpstreamAuth.NONE),
                server.section("access", access -> Access.read(access, directory))
                        .and(server.get("group", Values.reference("server group", groups), Access.NOBODY)),
                ToolSettings.read(server, directory));
    }

    private static Connector connector(Section server, List<Connector> connectors) {
        Map<String, Connector> kinds = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        connectors.forEach(connector -> kinds.put(connector.kind(), connector));
        kinds.put(Connector.GENERIC.kind(), Connector.GENERIC);
        String url = server.get("url", Values::text);
        return server.find("kind", Values.reference("kind", kinds))
                .or(() -> connectors.stream()
                        .filter(connector -> connector.recognises(url))
                        .findFirst())
                .orElse(Connector.GENERIC);
    }

    /** Whether each user connects with their own consent. */
    public boolean isPerUser() {
        return auth instanceof OAuthSettings;
    }
}
