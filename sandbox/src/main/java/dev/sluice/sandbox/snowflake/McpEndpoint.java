package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Bounded;
import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Faults;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.http.Secrets;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The HTTP side of the managed MCP server: credentials, headers, sessions and staged faults. */
final class McpEndpoint {
    static final String PATH = "/api/v2/databases/AI/schemas/MCP/mcp-servers/ANALYTICS";
    static final String METADATA_PATH = "/.well-known/oauth-protected-resource" + PATH;
    static final Pattern ANY_SERVER = Pattern.compile("/api/v2/databases/([^/]+)/schemas/([^/]+)/mcp-servers/([^/]+)");
    private static final String SESSION = "Mcp-Session-Id";

    final Faults<McpFault> faults = new Faults<>();
    final Map<String, String> usersBySession = Bounded.map();

    private final URI url;
    private final Authenticator authenticator;
    private final McpMethods methods;
    private final Journal journal;
    private final Set<Quirk> quirks;

    McpEndpoint(URI url, Authenticator authenticator, McpMethods methods, Journal journal, Set<Quirk> quirks) {
        this.url = url;
        this.authenticator = authenticator;
        this.methods = methods;
        this.journal = journal;
        this.quirks = quirks;
    }

    JsonNode metadata() {
        return Json.object(
                "resource", url + PATH,
                "authorization_servers", List.of(url + "/oauth"),
                "scopes_supported", List.of("session:role:all"),
                "bearer_methods_supported", List.of("header"),
                "resource_name", "ANALYTICS");
    }

    void handle(Exchange exchange) throws IOException {
        JsonNode request = parse(exchange.body());
        journal.countMethod(Json.text(request, "method"));
        try {
            McpFault fault = faults.next();
            if (fault == null) {
                serve(exchange, request, authenticator.authenticate(exchange));
            } else if (fault == McpFault.UNAVAILABLE) {
                exchange.sendUnavailable();
            } else if (fault == McpFault.CUT_OFF) {
                new Reply(exchange, request, quirks).cutOff();
            } else {
                throw fault.refusal(quirks);
            }
        } catch (Refusal refusal) {
            refuse(exchange, request, refusal);
        }
    }

    private void serve(Exchange exchange, JsonNode request, Caller caller) throws IOException {
        if (!methods.isOpenTo(caller, exchange.path())) {
            String server =
                    ANY_SERVER.matcher(exchange.path()).replaceFirst("$1.$2.$3").toUpperCase(Locale.ROOT);
            throw new Refusal(
                    404, McpFault.NO_USAGE.code, "MCP server " + server + " does not exist or not authorized.");
        }
        if (exchange.method().equals("DELETE") && quirks.contains(Quirk.DELETE_ACCEPTED)) {
            usersBySession.remove(exchange.header(SESSION), caller.user());
            exchange.send(200);
        } else if (!exchange.method().equals("POST")) {
            exchange.send(exchange.method().equals("GET") ? 406 : 405);
        } else {
            checkForm(exchange, request);
            checkSession(exchange, request, caller);
            if (request.has("id")) {
                methods.answer(exchange, request, caller);
            } else {
                exchange.send(quirks.contains(Quirk.NOTIFICATION_AS_200) ? 200 : 202);
            }
        }
    }

    private void checkForm(Exchange exchange, JsonNode request) {
        String accept = exchange.headers().getOrDefault("Accept", "null");
        if (!accept.contains("application/json") && !accept.contains("*/*")) {
            throw new Refusal(400, "391902", "Unsupported Accept header " + accept);
        }
        if (!exchange.header("Content-Type").startsWith("application/json")
                || !Json.text(request, "jsonrpc").equals("2.0")
                || Json.text(request, "method").isEmpty()) {
            throw McpFault.BAD_PAYLOAD.refusal(quirks);
        }
    }

    private void checkSession(Exchange exchange, JsonNode request, Caller caller) {
        if (!quirks.contains(Quirk.SESSION_REQUIRED)) {
            return;
        }
        if (Json.text(request, "method").equals("initialize")) {
            String session = Secrets.random();
            usersBySession.put(session, caller.user());
            exchange.replyHeader(SESSION, session);
        } else if (exchange.header(SESSION).isEmpty()) {
            throw new Refusal(400, "390400", "The Mcp-Session-Id header is required.");
        } else if (!caller.user().equals(usersBySession.get(exchange.header(SESSION)))) {
            throw new Refusal(404, "390404", "The session does not exist.");
        }
    }

    private void refuse(Exchange exchange, JsonNode request, Refusal refusal) throws IOException {
        if (refusal.code.equals(McpFault.NO_USAGE.code) && quirks.contains(Quirk.NO_USAGE_AS_JSON_RPC)) {
            new Reply(exchange, request, quirks).error(-32603, refusal.getMessage());
            return;
        }
        if (refusal.status == 401) {
            exchange.replyHeader("WWW-Authenticate", "Bearer resource_metadata=\"" + url + METADATA_PATH + "\"");
        }
        if (refusal.status == 429 && quirks.contains(Quirk.RETRY_AFTER)) {
            exchange.replyHeader("Retry-After", "1");
        }
        exchange.send(refusal.status, refusal.body());
    }

    /** Malformed JSON reads as an empty request, which is refused once the caller is known. */
    private static JsonNode parse(String body) {
        try {
            return Json.parse(body);
        } catch (JacksonException malformed) {
            return Json.object();
        }
    }
}
