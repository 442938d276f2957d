package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.account.Administration;
import dev.sluice.sandbox.http.ClientCredentials;
import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Forms;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.http.LoopbackServer;
import dev.sluice.sandbox.warehouse.Queries;
import dev.sluice.sandbox.warehouse.Query;
import dev.sluice.sandbox.warehouse.Role;
import dev.sluice.sandbox.warehouse.Warehouse;
import java.io.IOException;
import java.net.URI;
import java.security.interfaces.RSAPublicKey;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A stand-in for one Snowflake account on loopback: an OAuth integration, a managed MCP server and the SQL API over generated data.
 * Its users are ANA, BEN, GWEN and PAT, in any letter case. Every control may be used while requests are in progress.
 */
public final class SnowflakeSandbox implements AutoCloseable {
    /** The account identifier that a key-pair JWT must name. */
    public static final String ACCOUNT = Authenticator.ACCOUNT;

    private static final String AUTHORIZE_PATH = "/oauth/authorize";
    private static final String TOKEN_PATH = "/oauth/token-request";

    /** The OAuth client, the time between keep-alives of a slow call, and the quirks that are on from the start. */
    public record Options(String clientId, String clientSecret, Duration keepAlive, Set<Quirk> quirks) {
        public static Options defaults() {
            return new Options("sandbox+client/id=", "sandbox+client/secret=", Duration.ofSeconds(5), Set.of());
        }

        public Options withKeepAlive(Duration interval) {
            return new Options(clientId, clientSecret, interval, quirks);
        }

        public Options withQuirks(Quirk... enabled) {
            return new Options(clientId, clientSecret, keepAlive, Set.of(enabled));
        }

        @Override
        public String toString() {
            return "keep-alive " + keepAlive + ", quirks " + quirks;
        }
    }

    private final Set<Quirk> quirks = ConcurrentHashMap.newKeySet();
    private final Users users = new Users();
    private final Grants grants = new Grants();
    private final Journal journal = new Journal();
    private final Warehouse warehouse = new Warehouse();
    private final Authenticator authenticator = new Authenticator(users, grants, quirks);
    private final Queries queries = new Queries(warehouse);
    private final SqlTools sql = new SqlTools(warehouse, queries, quirks);
    private final Catalog catalog = new Catalog(sql, new SearchTool(warehouse, quirks), quirks);
    private final LoopbackServer server;
    private final ClientCredentials client;
    private final ConsentEndpoint consent;
    private final TokenEndpoint tokens;
    private final McpMethods methods;
    private final McpEndpoint mcp;
    private final StatementsEndpoint statements;
    private final Administration administration = new Administration();
    private final DriverEndpoint driver = new DriverEndpoint(authenticator, administration);
    private final AccountRules rules;

    private SnowflakeSandbox(LoopbackServer server, Options options, boolean empty) {
        rules = new AccountRules(administration.account(), empty);
        if (!empty) {
            administration.furnish();
        }
        this.server = server;
        quirks.addAll(options.quirks());
        client = new ClientCredentials(options.clientId(), options.clientSecret());
        consent = new ConsentEndpoint(client.id(), users, rules, grants, quirks);
        tokens = new TokenEndpoint(empty ? rules::accepts : client::equals, grants, journal, quirks);
        methods = new McpMethods(
                catalog, new Servers(catalog, sql, rules), journal, server.threads(), options.keepAlive(), quirks);
        mcp = new McpEndpoint(server.url(), authenticator, methods, journal, quirks);
        statements = new StatementsEndpoint(authenticator, queries, administration, server.threads(), quirks);
    }

    /** Starts on any free port with the default options. */
    public static SnowflakeSandbox start() {
        return start(0, Options.defaults());
    }

    /** Starts on the given port, or on any free one for 0. */
    public static SnowflakeSandbox start(int port, Options options) {
        return started(new SnowflakeSandbox(new LoopbackServer(port), options, false));
    }

    /** An account with people and data but no integration, MCP server or warehouse. What statements create decides what works. */
    public static SnowflakeSandbox startEmpty() {
        return started(new SnowflakeSandbox(new LoopbackServer(0), Options.defaults(), true));
    }

    private static SnowflakeSandbox started(SnowflakeSandbox sandbox) {
        sandbox.server.start(sandbox::route);
        return sandbox;
    }

    private void route(Exchange exchange) throws IOException {
        journal.note(exchange);
        switch (exchange.path()) {
            case AUTHORIZE_PATH -> consent.handle(exchange);
            case TOKEN_PATH -> tokens.handle(exchange);
            case McpEndpoint.METADATA_PATH -> exchange.send(200, mcp.metadata());
            default -> {
                if (McpEndpoint.ANY_SERVER.matcher(exchange.path()).matches()) {
                    mcp.handle(exchange);
                } else if (exchange.path().startsWith(StatementsEndpoint.PATH)) {
                    statements.handle(exchange);
                } else if (DriverEndpoint.serves(exchange.path())) {
                    driver.handle(exchange);
                } else {
                    exchange.send(404);
                }
            }
        }
    }

    public AccountControls account() {
        return new AccountControls(administration, rules, driver);
    }

    public URI url() {
        return server.url();
    }

    public URI mcpUrl() {
        return url().resolve(McpEndpoint.PATH);
    }

    public URI authorizeUrl() {
        return url().resolve(AUTHORIZE_PATH);
    }

    public URI tokenUrl() {
        return url().resolve(TOKEN_PATH);
    }

    public String clientId() {
        return client.id();
    }

    public String clientSecret() {
        return client.secret();
    }

    public void registerRedirectUri(URI redirectUri) {
        consent.redirectUris.add(redirectUri.toString());
    }

    /** Clicks a user on the consent page at this URL, and gives the address that the browser would be sent to. */
    public URI consent(URI authorizationRequest, String user) {
        return consent.approve(Forms.query(authorizationRequest), user);
    }

    /** An OAuth access token for the user's default role, with no consent. */
    public String issueAccessToken(String user) {
        return grants.issueAccessToken(users.caller(user));
    }

    public String issueProgrammaticAccessToken(String user) {
        return authenticator.issueProgrammaticToken(users.caller(user));
    }

    public void registerPublicKey(String user, RSAPublicKey key) {
        authenticator.registerKey(users.caller(user), key);
    }

    public void grantRole(String user, Role role) {
        users.grant(user, role);
    }

    public void set(Quirk quirk, boolean on) {
        if (on) {
            quirks.add(quirk);
        } else {
            quirks.remove(quirk);
        }
    }

    /** Applies to tokens issued from now on. */
    public void setAccessTokenValidity(Duration validity) {
        grants.accessValidity = validity;
    }

    public void setSingleUseRefreshTokens(boolean required) {
        grants.singleUseRequired = required;
    }

    public void expireAccessTokens() {
        grants.expireAccessTokens();
    }

    /** Ends the user's codes and OAuth tokens, as REMOVE DELEGATED AUTHORIZATIONS does. */
    public void revokeGrant(String user) {
        grants.revoke(users.caller(user).user());
    }

    /** Forgets the sessions issued under {@link Quirk#SESSION_REQUIRED}. */
    public void endSessions() {
        mcp.usersBySession.clear();
    }

    public void failTokenRequests(int times, TokenFault fault) {
        tokens.faults.stage(times, fault);
    }

    /** Runs after a grant is redeemed and before the reply leaves; block in it to hold a refresh in flight. */
    public void beforeTokenReply(Runnable hook) {
        tokens.beforeReply = hook;
    }

    public void failMcpRequests(int times, McpFault fault) {
        mcp.faults.stage(times, fault);
    }

    public void failSqlApiRequests(int times, McpFault fault) {
        statements.faults.stage(times, fault);
    }

    /** Statements that contain this text, in any letter case, take this much longer. Their plans do not. */
    public void delayQueries(String containing, Duration delay) {
        queries.delay(containing, delay);
    }

    /** Ends every delay set so far, also for the statements that are waiting. */
    public void releaseQueries() {
        queries.release();
    }

    /** The next calls get {@code isError} with this detail, and do not run. */
    public void failToolCalls(int times, String detail) {
        catalog.faults.stage(times, detail);
    }

    public void setSqlReadOnly(boolean readOnly) {
        sql.readOnly = readOnly;
    }

    public void setPageSize(int tools) {
        if (tools < 1) {
            throw new IllegalArgumentException("a page holds at least one tool");
        }
        methods.pageSize = tools;
    }

    /** Adds or replaces a GENERIC tool for every role. Its body maps arguments to a return value, and may block. */
    public void addTool(String name, String description, Function<JsonNode, String> body) {
        catalog.add(name, description, (caller, arguments) -> sql.generic(name, body.apply(arguments)));
    }

    public void removeTool(String name) {
        catalog.remove(name);
    }

    public void describeTool(String name, String description) {
        editTool(name, definition -> definition.put("description", description));
    }

    /** Replaces the tool's annotations, such as {@code readOnlyHint}. */
    public void annotateTool(String name, Map<String, Boolean> annotations) {
        editTool(name, definition -> definition.set("annotations", Json.tree(annotations)));
    }

    /** Changes any part of the tool's entry in {@code tools/list}. */
    public void editTool(String name, Consumer<ObjectNode> change) {
        catalog.edit(name, change);
    }

    /** The latest few thousand requests to any path, oldest first. */
    public List<ReceivedRequest> requests() {
        return journal.requests();
    }

    /** The latest few thousand tool calls that got past authentication, oldest first. */
    public List<ReceivedCall> calls() {
        return journal.calls();
    }

    /** The latest thousand statements, by the SQL tool or the SQL API, oldest first. Their status is live. */
    public List<Query> queries() {
        return queries.all();
    }

    /** How many requests named this MCP method, refused ones included. */
    public int count(String method) {
        return journal.count(method);
    }

    /** How many refreshes were asked for, refused ones included. */
    public int refreshes() {
        return journal.refreshes();
    }

    public void clearObservations() {
        journal.clear();
        queries.forgetEnded();
    }

    @Override
    public void close() {
        server.close();
        warehouse.close();
    }
}
