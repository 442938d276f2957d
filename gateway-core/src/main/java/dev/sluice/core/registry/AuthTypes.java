package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Connector;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads the {@code auth} and the overrides of one server, in the types that all servers have and its connector's. */
record AuthTypes(Connector connector, URI serverUrl, Function<String, URI> urls) {
    UpstreamAuth auth(Section auth, Set<String> providers) {
        Map<String, Function<Section, ? extends UpstreamAuth>> types = new TreeMap<>(standing(Optional.empty()));
        types.put("none", entry -> UpstreamAuth.NONE);
        types.put("oauth", entry -> OAuthSettings.read(entry, connector, serverUrl, urls));
        types.put("token_exchange", entry -> TokenExchange.read(entry, connector, serverUrl, urls, providers));
        return reader(auth, types).apply(auth);
    }

    StandingAuth override(Section override, UpstreamAuth overridden) {
        return reader(
                        override,
                        standing(TokenEndpoint.of(overridden)
                                .map(TokenEndpoint::url)
                                .filter(tokenUrl -> !tokenUrl.isEmpty())
                                .map(URI::create)))
                .apply(override);
    }

    private Map<String, Function<Section, StandingAuth>> standing(Optional<URI> defaultTokenUrl) {
        Map<String, Function<Section, StandingAuth>> types = new TreeMap<>();
        types.put(HeaderAuth.TYPE, HeaderAuth::read);
        types.put(ClientCredentials.TYPE, entry -> ClientCredentials.read(entry, urls, defaultTokenUrl));
        connector
                .authTypes(serverUrl)
                .forEach((type, reader) -> types.put(type, entry -> new ConnectorAuth(type, reader.apply(entry))));
        return types;
    }

    private static <T> T reader(Section entry, Map<String, T> types) {
        return entry.get(
                "type",
                Values.reference("value", types).compose(type -> type.strip().toLowerCase(Locale.ROOT)));
    }
}
