package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.http.Route;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Principals;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/**
 * One upstream, reached by clients at {@code /mcp/{name}}. Its access includes what its group gives.
 *
 * @param overrides the credentials that its entry declares for single callers, by the user's name
 */
public record Server(
        String name,
        Connector connector,
        URI url,
        UpstreamAuth auth,
        Access access,
        ToolSettings tools,
        Map<String, StandingAuth> overrides,
        Protocol protocol)
        implements Mount {

    static Server read(
            String name,
            Section server,
            Directory directory,
            Map<String, Access> groups,
            List<Connector> connectors,
            Set<String> providers) {
        Connector connector = connector(server, connectors);
        Function<String, URI> urls = Urls.web(server.get("allow_http", Values::flag, false));
        URI url = server.get("url", urls.compose(connector::normalise).compose(Server::withStandIns));
        AuthTypes types = new AuthTypes(connector, url, urls);
        UpstreamAuth auth = server.findSection("auth", entry -> types.auth(entry, providers))
                .orElse(UpstreamAuth.NONE);
        return new Server(
                name,
                connector,
                url,
                auth,
                server.section("access", access -> Access.read(access, directory))
                        .and(server.get("group", Values.reference("server group", groups), Access.NOBODY)),
                ToolSettings.read(server, directory),
                overrides(server, directory, entry -> types.override(entry, auth)),
                Protocol.read(server, connector));
    }

    /** A file is checked without the secret store, and a reference to it is not valid in a URL. */
    private static String withStandIns(String url) {
        return url.replaceAll("\\$\\{secret:[^}]{0,200}}", "secret");
    }

    private static Map<String, StandingAuth> overrides(
            Section server, Directory directory, Function<Section, StandingAuth> reader) {
        Set<String> seen = new HashSet<>();
        UnaryOperator<String> onceEach = written -> {
            String user = directory.userName(written);
            if (!seen.add(user)) {
                throw new IllegalArgumentException("is here twice; names compare without case");
            }
            return user;
        };
        return server.named("auth_overrides", onceEach, (user, entry) -> reader.apply(entry));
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

    @Override
    public Principals users() {
        return access.users();
    }

    @Override
    public List<Server> sources() {
        return List.of(this);
    }

    @Override
    public Route route(String exposedName) {
        return new Route(this, tools.exposedAs(exposedName));
    }

    @Override
    public List<ToolSetting> offers(Server source, String tool) {
        return List.of(tools.of(tool));
    }

    /** Whether each user connects with their own consent. */
    public boolean isPerUser() {
        return auth instanceof OAuthSettings;
    }

    /** Digests where this server's secrets are sent. A stored override is used only under the binding it was given under. */
    public String binding() {
        return Digests.sha256(String.join(
                "\n",
                connector.kind(),
                Urls.origin(url),
                TokenEndpoint.of(auth)
                        .map(endpoint -> endpoint.url() + "\n" + endpoint.clientId())
                        .orElse("")));
    }

    /**
     * Reads an override from somebody who may not say where secrets go.
     *
     * @throws ConfigException if it cannot be used
     */
    public StandingAuth readOverride(JsonNode entry) {
        AuthTypes types = new AuthTypes(connector, url, any -> {
            throw new IllegalArgumentException("cannot be set here; an override uses the token endpoint of its server");
        });
        return Section.read(entry, override -> types.override(override, auth));
    }

    /** The URL may hold a key. */
    @Override
    public String toString() {
        return "Server[" + name + "]";
    }
}
