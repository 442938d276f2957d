package dev.sluice.snowflake.setup;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Authority;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.snowflake.account.ObjectName;
import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a Snowflake server's entry says about its account, under {@code snowflake}.
 *
 * @param writtenUrl before its host was mended
 * @param name null if the URL is not an MCP server's
 * @param integration null if it is not known, or users do not consent at Snowflake
 * @param blueprint null unless the entry declares what to create
 * @param reporting the virtual account whose override may read the account's usage
 */
public record SnowflakeSide(
        String writtenUrl,
        @Nullable ObjectName name,
        @Nullable ObjectName integration,
        @Nullable Blueprint blueprint,
        @Nullable String reporting) {

    public static final String URL_FORM =
            "https://ORG-ACCOUNT.snowflakecomputing.com/api/v2/databases/DATABASE/schemas/SCHEMA/mcp-servers/NAME";

    private static final String KEY = "snowflake";
    private static final Pattern PATH =
            Pattern.compile("/api/v2/databases/([^/]+)/schemas/([^/]+)/mcp-servers/([^/]+)", Pattern.CASE_INSENSITIVE);
    private static final List<String> BLUEPRINT_KEYS =
            List.of("role", "warehouse", "grant_to", "users", "tools", "resource_monitor", "network_rule");

    /** One for each Snowflake server. The document is what {@code root} reads, for the parts that are free in form. */
    public static Map<String, SnowflakeSide> readAll(Section root, JsonNode document, Registry registry) {
        Map<String, SnowflakeSide> sides = new LinkedHashMap<>();
        root.named("servers", Values::name, (name, entry) -> entry).forEach((name, entry) -> {
            Server server = registry.server(name).orElseThrow();
            if (server.connector().kind().equals(KEY)) {
                JsonNode tools = document.path("servers").path(name).path(KEY).path("tools");
                sides.put(name, entry.section(KEY, side -> read(entry, side, tools, server, registry)));
            } else if (entry.has(KEY)) {
                throw entry.error(KEY, "is for a server whose URL has the form " + URL_FORM);
            }
        });
        return Collections.unmodifiableMap(sides);
    }

    private static SnowflakeSide read(Section entry, Section side, JsonNode tools, Server server, Registry registry) {
        boolean declares = !BLUEPRINT_KEYS.stream().filter(side::has).toList().isEmpty();
        Optional<ObjectName> named = side.find("integration", ObjectName::parse);
        ObjectName integration =
                consentsAtSnowflake(server) ? named.orElse(declares ? defaultName(server) : null) : null;
        return new SnowflakeSide(
                entry.get("url", Values::text),
                nameIn(server.url(), ObjectName::resolve).orElse(null),
                integration,
                declares
                        ? Blueprint.read(
                                side, tools, server, entry.get("url", any -> declaredName(server)), integration)
                        : null,
                side.find(
                                "reporting",
                                written -> reportingAccount(registry.directory().userName(written), server))
                        .orElse(null));
    }

    static ObjectName defaultName(Server server) {
        return ObjectName.parse("SLUICE_" + server.name().replace('-', '_'));
    }

    /** With External OAuth, tokens come from another host. */
    public static boolean consentsAtSnowflake(Server server) {
        return server.auth() instanceof OAuthSettings oauth
                && oauth.authority() instanceof Authority.Known known
                && Urls.origin(known.client().tokenUrl()).equals(Urls.origin(server.url()));
    }

    private static ObjectName declaredName(Server server) {
        return nameIn(server.url(), ObjectName::parse)
                .orElseThrow(() -> new IllegalArgumentException("must name the server to create, as in " + URL_FORM));
    }

    private static Optional<ObjectName> nameIn(URI url, Function<String, ObjectName> parser) {
        Matcher path = PATH.matcher(url.getPath());
        return path.matches()
                ? Optional.of(new ObjectName(Stream.of(1, 2, 3)
                        .map(part -> parser.apply(path.group(part)).last())
                        .toList()))
                : Optional.empty();
    }

    private static String reportingAccount(String user, Server server) {
        if (!user.startsWith(User.ACCOUNT_PREFIX) || !server.overrides().containsKey(user)) {
            throw new IllegalArgumentException(
                    "must be an account:NAME that has a credential under this server's auth_overrides");
        }
        return user;
    }
}
