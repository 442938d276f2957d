package dev.sluice.sandbox.account;

import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.http.Secrets;
import dev.sluice.sandbox.warehouse.SqlFailure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import tools.jackson.databind.node.ObjectNode;

/** CREATE, ALTER, DROP, GRANT and REVOKE. */
record Definitions(Account account) {
    private static final String INTEGRATION = "SECURITY INTEGRATION";

    /** The properties that each kind takes, with their defaults. */
    private static final Map<String, Map<String, String>> PROPERTIES = Map.of(
            "WAREHOUSE",
            defaults("WAREHOUSE_SIZE=XSMALL AUTO_SUSPEND=600 AUTO_RESUME=TRUE INITIALLY_SUSPENDED= RESOURCE_MONITOR="),
            "USER",
            defaults("DEFAULT_ROLE= DEFAULT_WAREHOUSE="),
            "RESOURCE MONITOR",
            defaults("CREDIT_QUOTA= USED_CREDITS=0 SUSPEND_AT= NOTIFY_AT="),
            "NETWORK RULE",
            defaults("TYPE= VALUE_LIST= MODE=INGRESS"),
            "NETWORK POLICY",
            defaults("ALLOWED_NETWORK_RULE_LIST="),
            "MCP SERVER",
            defaults("SERVER_SPEC="),
            INTEGRATION,
            defaults("""
                    TYPE= OAUTH_CLIENT= OAUTH_CLIENT_TYPE= OAUTH_REDIRECT_URI= OAUTH_ALTERNATE_REDIRECT_URIS= ENABLED=TRUE \
                    OAUTH_ALLOW_NON_TLS_REDIRECT_URI=FALSE OAUTH_ENFORCE_PKCE=FALSE OAUTH_ISSUE_REFRESH_TOKENS=TRUE \
                    BLOCKED_ROLES_LIST= ALLOWED_ROLES_LIST= NETWORK_POLICY="""));

    void create(Words words) {
        boolean replaces = words.accept("OR REPLACE");
        boolean alters = words.accept("OR ALTER");
        String kind = words.kind("");
        boolean tolerates = !replaces && !alters && words.accept("IF NOT EXISTS");
        String name = words.name();
        List<String> parts = List.of(name.split("\\."));
        if (parts.size() > 1 && !kind.equals("USER")) {
            require("DATABASE", parts.get(0));
        }
        if (parts.size() > 2) {
            require("SCHEMA", parts.get(0) + "." + parts.get(1));
        }
        var unused = words.accept("WITH");
        Map<String, String> properties = new HashMap<>(PROPERTIES.getOrDefault(kind, Map.of()));
        properties.putAll(properties(kind, words));
        if (kind.equals(INTEGRATION)) {
            checkRedirect(properties);
            properties.put("OAUTH_CLIENT_ID", Secrets.random() + "+/=");
            properties.put(Listings.SECRET, Secrets.random() + "+/=");
        }
        if (replaces || account.find(kind, name).isEmpty()) {
            account.create(kind, name, properties);
        } else if (alters) {
            account.alter(kind, name, properties);
        } else if (!tolerates) {
            throw SqlFailure.compilation("Object '%s' already exists.".formatted(name));
        }
    }

    void alter(Words words) {
        String kind = words.kind("");
        String name = words.name();
        Map<String, String> properties = require(kind, name);
        if (words.accept("UNSET")) {
            String property = words.value();
            properties.put(property, known(kind, property));
            words.expectEnd();
        } else {
            words.expect("SET");
            properties.putAll(properties(kind, words));
        }
        if (kind.equals(INTEGRATION)) {
            checkRedirect(properties);
        }
        account.alter(kind, name, properties);
    }

    void drop(Words words) {
        String kind = words.kind("");
        account.drop(kind, existing(kind, words));
    }

    /** Reads what follows GRANT, with {@code TO}, or REVOKE, with {@code FROM}. */
    Account.Grant grant(Words words, String preposition) {
        String privilege = Stream.of("USAGE", "SELECT", "MODIFY", "OWNERSHIP")
                .filter(candidate -> words.accept(candidate + " ON"))
                .findFirst()
                .orElse("");
        String kind = words.kind("");
        if (privilege.isEmpty() != kind.endsWith("ROLE")
                || privilege.equals(kind.equals("SEMANTIC VIEW") ? "USAGE" : "SELECT")) {
            throw SqlFailure.compilation("Invalid object type '%s' for privilege '%s'.".formatted(kind, privilege));
        }
        String name = existing(kind, words);
        words.expect(preposition);
        String granteeKind = words.kind("");
        String grantee = existing(granteeKind, words);
        boolean withOption = words.accept(privilege.equals("OWNERSHIP") ? "COPY CURRENT GRANTS" : "WITH GRANT OPTION");
        words.expectEnd();
        return new Account.Grant(
                privilege.isEmpty() ? "USAGE" : privilege, kind, name, granteeKind, grantee, withOption);
    }

    private Map<String, String> properties(String kind, Words words) {
        Map<String, String> properties = new HashMap<>();
        while (!words.isAtEnd()) {
            if (words.accept("FROM SPECIFICATION")) {
                properties.put("SERVER_SPEC", specification(words.value()));
            } else if (words.accept("TRIGGERS ON") || words.accept("ON")) {
                String percent = words.value();
                words.expect("PERCENT DO");
                properties.put(words.value() + "_AT", percent + "%");
            } else {
                String property = words.value();
                words.expect("=");
                properties.put(property, words.value());
            }
        }
        properties.keySet().forEach(property -> known(kind, property));
        Optional.ofNullable(properties.get("RESOURCE_MONITOR")).ifPresent(name -> require("RESOURCE MONITOR", name));
        Optional.ofNullable(properties.get("NETWORK_POLICY")).ifPresent(name -> require("NETWORK POLICY", name));
        Optional.ofNullable(properties.get("ALLOWED_NETWORK_RULE_LIST"))
                .ifPresent(name -> require("NETWORK RULE", name));
        return properties;
    }

    private static String specification(String yaml) {
        try {
            if (Json.tree(new Load(LoadSettings.builder().build()).loadFromString(yaml)) instanceof ObjectNode written
                    && written.path("tools").isArray()
                    && written.path("tools").size() <= 50) {
                return Json.object("version", 1).setAll(written).toString();
            }
        } catch (YamlEngineException e) {
            throw SqlFailure.compilation("The specification is not valid YAML.");
        }
        throw SqlFailure.compilation("The specification needs a list of at most 50 tools.");
    }

    private static void checkRedirect(Map<String, String> integration) {
        if (!integration.getOrDefault("OAUTH_REDIRECT_URI", "").startsWith("https://")
                && !"TRUE".equals(integration.get("OAUTH_ALLOW_NON_TLS_REDIRECT_URI"))) {
            throw SqlFailure.compilation("OAUTH_REDIRECT_URI must be protected by TLS.");
        }
    }

    private static String known(String kind, String property) {
        return Optional.ofNullable(PROPERTIES.getOrDefault(kind, Map.of()).get(property))
                .orElseThrow(() -> SqlFailure.compilation("invalid property '%s' for '%s'".formatted(property, kind)));
    }

    private String existing(String kind, Words words) {
        String name = words.name();
        require(kind, name);
        return name;
    }

    private Map<String, String> require(String kind, String name) {
        return new HashMap<>(account.find(kind, name).orElseThrow(() -> Listings.absent(kind, name)));
    }

    private static Map<String, String> defaults(String pairs) {
        return Stream.of(pairs.split(" "))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
