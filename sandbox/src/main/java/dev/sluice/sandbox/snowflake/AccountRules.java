package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.account.Account;
import dev.sluice.sandbox.account.Words;
import dev.sluice.sandbox.http.ClientCredentials;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.warehouse.Role;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** In an account that started empty, its objects and grants decide who may consent and what they may call. */
final class AccountRules {
    private static final String INTEGRATION = "SECURITY INTEGRATION";
    private static final Set<String> LOOPBACK = Set.of("127.0.0.1", "127.0.0.1/32", "127.0.0.0/8", "0.0.0.0/0");

    /** The ready-made tool that stands in for each type. */
    private static final Map<String, String> STAND_INS = Map.of(
            "SYSTEM_EXECUTE_SQL", "run_sql",
            "CORTEX_ANALYST_MESSAGE", "revenue",
            "CORTEX_SEARCH_SERVICE_QUERY", "search_tickets",
            "GENERIC", "close_ticket",
            "CORTEX_AGENT_RUN", "support_agent",
            "CODING_AGENT", "support_agent");

    final boolean apply;
    volatile boolean trial;
    private final Account account;

    AccountRules(Account account, boolean apply) {
        this.account = account;
        this.apply = apply;
    }

    /** The enabled one with this client id. */
    Optional<String> integration(String clientId) {
        return account.names(INTEGRATION).stream()
                .filter(name ->
                        account.property(INTEGRATION, name, "OAUTH_CLIENT_ID").equals(clientId))
                .filter(name -> account.property(INTEGRATION, name, "ENABLED").equals("TRUE"))
                .findFirst();
    }

    boolean redirects(String clientId, String uri) {
        return integration(clientId)
                .filter(name -> account.property(INTEGRATION, name, "OAUTH_REDIRECT_URI")
                                .equals(uri)
                        || account.list(INTEGRATION, name, "OAUTH_ALTERNATE_REDIRECT_URIS")
                                .contains(uri))
                .isPresent();
    }

    boolean accepts(ClientCredentials client) {
        return integration(client.id())
                .filter(name -> account.property(INTEGRATION, name, "OAUTH_CLIENT_SECRET")
                        .equals(client.secret()))
                .filter(this::admitsLoopback)
                .isPresent();
    }

    Optional<Caller> consenting(String clientId, String writtenUser, Scope scope) {
        String user = writtenUser.toUpperCase(Locale.ROOT);
        String role = scope.role().isEmpty() ? defaultRole(user) : scope.role();
        String integration = integration(clientId).orElse("");
        List<String> allowed = account.list(INTEGRATION, integration, "ALLOWED_ROLES_LIST");
        boolean blocked = role.equals(Account.ADMIN)
                || account.list(INTEGRATION, integration, "BLOCKED_ROLES_LIST").contains(role)
                || !(allowed.isEmpty() || allowed.contains(role));
        return blocked || !account.holds(user, role)
                ? Optional.empty()
                : Optional.of(new Caller(user, Role.named(role).orElse(Role.PUBLIC), scope.anyRole(), role));
    }

    /** The tools of the server at this path, if the caller may use it. */
    Optional<JsonNode> tools(Caller caller, String path) {
        String server =
                McpEndpoint.ANY_SERVER.matcher(path).replaceFirst("$1.$2.$3").toUpperCase(Locale.ROOT);
        return account.mayReach(caller.roleName(), "USAGE", "MCP SERVER", server)
                ? Optional.of(Json.parse(account.property("MCP SERVER", server, "SERVER_SPEC"))
                        .path("tools"))
                : Optional.empty();
    }

    static String standIn(JsonNode tool) {
        return STAND_INS.getOrDefault(Json.text(tool, "type"), "");
    }

    /** Throws what the tool would fail with. */
    void admit(Caller caller, JsonNode tool) {
        String role = caller.roleName();
        String type = Json.text(tool, "type");
        String object = tool.has("identifier") ? Words.nameOf(Json.text(tool, "identifier")) : "";
        boolean granted = switch (type) {
            case "CORTEX_ANALYST_MESSAGE" -> account.mayReach(role, "SELECT", "SEMANTIC VIEW", object);
            case "CORTEX_SEARCH_SERVICE_QUERY" -> account.mayReach(role, "USAGE", "CORTEX SEARCH SERVICE", object);
            case "CORTEX_AGENT_RUN" -> account.mayReach(role, "USAGE", "AGENT", object);
            case "GENERIC" ->
                Stream.of("FUNCTION", "PROCEDURE")
                        .anyMatch(kind -> account.names(kind).stream()
                                .anyMatch(name ->
                                        name.startsWith(object + "(") && account.mayReach(role, "USAGE", kind, name)));
            default -> true;
        };
        require(granted, "SQL compilation error:\nObject '%s' does not exist or not authorized.".formatted(object));
        if (type.equals("SYSTEM_EXECUTE_SQL")) {
            require(!trial, "Agent error (code 399504): Access denied for trial accounts.");
            require(
                    account.may(role, "USAGE", "DATABASE ROLE", "SNOWFLAKE.CORTEX_USER"),
                    "The role may not use Cortex.");
            String usersOwn = account.property("USER", caller.user(), "DEFAULT_WAREHOUSE");
            String warehouse =
                    Words.nameOf(tool.path("config").path("warehouse").asString('"' + usersOwn + '"'));
            require(
                    !usersOwn.isEmpty() && account.may(role, "USAGE", "WAREHOUSE", warehouse),
                    "No active warehouse selected in the current session.");
            require(canResume(warehouse), "Warehouse '%s' cannot be resumed.".formatted(warehouse));
        }
    }

    String defaultRole(String user) {
        String role = account.property("USER", user, "DEFAULT_ROLE");
        return account.holds(user, role) ? role : "PUBLIC";
    }

    private boolean canResume(String warehouse) {
        String monitor = account.property("WAREHOUSE", warehouse, "RESOURCE_MONITOR");
        String quota = account.property("RESOURCE MONITOR", monitor, "CREDIT_QUOTA");
        return account.property("WAREHOUSE", warehouse, "AUTO_RESUME").equals("TRUE")
                && (quota.isEmpty()
                        || Long.parseLong(account.property("RESOURCE MONITOR", monitor, "USED_CREDITS"))
                                < Long.parseLong(quota));
    }

    private boolean admitsLoopback(String integration) {
        String policy = account.property(INTEGRATION, integration, "NETWORK_POLICY");
        return policy.isEmpty()
                || account.list("NETWORK POLICY", policy, "ALLOWED_NETWORK_RULE_LIST").stream()
                        .flatMap(rule -> account.list("NETWORK RULE", rule, "VALUE_LIST").stream())
                        .anyMatch(LOOPBACK::contains);
    }

    private static void require(boolean condition, String detail) {
        if (!condition) {
            throw new Tool.Failure(detail);
        }
    }
}
