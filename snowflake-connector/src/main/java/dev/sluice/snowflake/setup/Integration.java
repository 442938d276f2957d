package dev.sluice.snowflake.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Urls;
import dev.sluice.core.json.Json;
import dev.sluice.snowflake.account.AccountException;
import dev.sluice.snowflake.account.Inventory;
import dev.sluice.snowflake.account.ObjectName;
import dev.sluice.snowflake.account.SqlRow;
import dev.sluice.snowflake.account.SqlSession;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The OAuth security integration. It is only ever created or altered: replacing it would end everybody's consent. */
public record Integration(ObjectName name, URI redirectUri) {
    private static final List<String> SWITCHED_ON =
            List.of("ENABLED", "OAUTH_ENFORCE_PKCE", "OAUTH_ISSUE_REFRESH_TOKENS");

    /** Snowflake keeps two secrets, so that one can be rotated at a time. */
    public record Client(String id, Secret secret, Secret secondSecret) {}

    public Optional<SqlRow> properties(Inventory account) {
        return account.properties("SECURITY INTEGRATION", name);
    }

    public Client client(SqlSession session) {
        String reply =
                session
                        .run("SELECT SYSTEM$SHOW_OAUTH_CLIENT_SECRETS(%s)".formatted(ObjectName.literal(name.last())))
                        .stream()
                        .map(SqlRow::first)
                        .collect(Collectors.joining());
        SqlRow client = new SqlRow();
        Json.readOrMissing(reply.getBytes(UTF_8)).forEachEntry((key, value) -> client.with(key, value.asString("")));
        if (client.get("oauth_client_id").isEmpty()
                || client.get("oauth_client_secret").isEmpty()) {
            throw new AccountException("Snowflake gave no client id and secret for integration %s.".formatted(name));
        }
        return new Client(
                client.get("oauth_client_id"),
                new Secret(client.get("oauth_client_secret")),
                new Secret(client.get("oauth_client_secret_2")));
    }

    public boolean redirectsToUs(SqlRow properties) {
        return properties.get("OAUTH_REDIRECT_URI").equals(redirectUri.toString())
                || properties.list("OAUTH_ALTERNATE_REDIRECT_URIS").contains(redirectUri.toString());
    }

    public String set(String properties) {
        return "ALTER SECURITY INTEGRATION %s SET %s".formatted(name, properties);
    }

    /** A move from loopback to https takes back the leave to go without TLS. */
    public String setRedirect() {
        return set(String.join(" ", redirect())
                + (Urls.isHttps(redirectUri) ? " OAUTH_ALLOW_NON_TLS_REDIRECT_URI = FALSE" : ""));
    }

    List<Amendment> amendments(Inventory account) {
        if (!Urls.isHttps(redirectUri) && !Urls.isLoopback(redirectUri.getHost())) {
            throw new IllegalArgumentException(
                    "public_url must be https, or Snowflake would send authorization codes in clear.");
        }
        SqlRow found = properties(account).orElse(null);
        if (found == null) {
            return List.of(Amendment.absent("Integration " + name, create()));
        }
        if (!found.get("OAUTH_CLIENT_TYPE").equalsIgnoreCase("CONFIDENTIAL")) {
            return List.of(Amendment.differs(
                    "Integration %s is not a confidential custom OAuth client, and is never replaced; name another under snowflake.integration"
                            .formatted(name)));
        }
        List<Amendment> amendments = new ArrayList<>();
        if (!redirectsToUs(found)) {
            amendments.add(Amendment.differs(
                    "Integration %s redirects to %s".formatted(name, found.get("OAUTH_REDIRECT_URI")), setRedirect()));
        }
        SWITCHED_ON.stream()
                .filter(property -> !found.isTrue(property))
                .forEach(property -> amendments.add(Amendment.differs(
                        "Integration %s has %s off".formatted(name, property), set(property + " = TRUE"))));
        return amendments;
    }

    /** Admin roles are blocked already, and listing them would hide the account's own setting. */
    private String create() {
        List<String> lines = new ArrayList<>(List.of(
                "CREATE SECURITY INTEGRATION IF NOT EXISTS " + name,
                "TYPE = OAUTH",
                "OAUTH_CLIENT = CUSTOM",
                "OAUTH_CLIENT_TYPE = 'CONFIDENTIAL'"));
        lines.addAll(redirect());
        SWITCHED_ON.forEach(property -> lines.add(property + " = TRUE"));
        return String.join("\n  ", lines);
    }

    private List<String> redirect() {
        String uri = "OAUTH_REDIRECT_URI = " + ObjectName.literal(redirectUri.toString());
        return !Urls.isHttps(redirectUri) && Urls.isLoopback(redirectUri.getHost())
                ? List.of(uri, "OAUTH_ALLOW_NON_TLS_REDIRECT_URI = TRUE")
                : List.of(uri);
    }
}
