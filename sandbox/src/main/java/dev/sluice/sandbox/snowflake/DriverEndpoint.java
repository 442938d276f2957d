package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.account.Administration;
import dev.sluice.sandbox.account.Session;
import dev.sluice.sandbox.account.Words;
import dev.sluice.sandbox.http.Bounded;
import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.http.Secrets;
import dev.sluice.sandbox.warehouse.Rows;
import dev.sluice.sandbox.warehouse.SqlFailure;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** What the JDBC driver speaks: a login by key pair or programmatic access token, then statements about the account. */
final class DriverEndpoint {
    private static final Pattern SESSION_TOKEN = Pattern.compile("Token=\"(.*)\"");
    private static final int SELECT = 0x1000;

    final List<String> statements = new CopyOnWriteArrayList<>();
    volatile JsonNode lastClient = Json.object();
    private final Map<String, Session> sessions = Bounded.map();
    private final Authenticator authenticator;
    private final Administration administration;

    DriverEndpoint(Authenticator authenticator, Administration administration) {
        this.authenticator = authenticator;
        this.administration = administration;
    }

    static boolean serves(String path) {
        return path.startsWith("/session") || path.startsWith("/queries/");
    }

    /** Failures too are answered with status 200. */
    void handle(Exchange exchange) throws IOException {
        try {
            JsonNode data = switch (exchange.path()) {
                case "/session/v1/login-request" -> login(exchange);
                case "/queries/v1/query-request" -> query(exchange);
                default -> Json.object();
            };
            exchange.send(200, Json.object("success", true, "code", null, "message", null, "data", data));
        } catch (Refusal refusal) {
            JsonNode data = Json.object(
                    "errorCode",
                    refusal.code,
                    "sqlState",
                    "42000",
                    "queryId",
                    UUID.randomUUID().toString());
            exchange.send(
                    200,
                    Json.object("success", false, "code", refusal.code, "message", refusal.getMessage(), "data", data));
        }
    }

    private JsonNode login(Exchange exchange) {
        JsonNode request = Json.parse(exchange.body()).path("data");
        lastClient = request.path("CLIENT_ENVIRONMENT");
        String type =
                Json.text(request, "AUTHENTICATOR").toUpperCase(Locale.ROOT).replace("SNOWFLAKE_JWT", "KEYPAIR_JWT");
        Caller caller = authenticator.bearer(Json.text(request, "TOKEN"), type);
        String role = Words.nameOf(exchange.query().getOrDefault("roleName", caller.roleName()));
        if (!administration.account().holds(caller.user(), role)) {
            throw new Refusal(200, "390186", "Role '" + role + "' is not granted to this user.");
        }
        String token = Secrets.random();
        sessions.put(token, new Session(caller.user(), role));
        return Json.object(
                "token", token,
                "masterToken", Secrets.random(),
                "parameters",
                        List.of(
                                Map.of("name", "AUTOCOMMIT", "value", true),
                                Map.of("name", "CLIENT_TELEMETRY_ENABLED", "value", false)));
    }

    private JsonNode query(Exchange exchange) {
        Session session = sessions.get(
                SESSION_TOKEN.matcher(exchange.authorization("Snowflake")).replaceFirst("$1"));
        if (session == null) {
            throw new Refusal(200, "390111", "Session no longer exists.");
        }
        String sql = Json.text(Json.parse(exchange.body()), "sqlText");
        statements.add(sql);
        try {
            Rows rows = administration.run(session, sql);
            return Json.object(
                    "queryId", UUID.randomUUID().toString(),
                    "queryResultFormat", "json",
                    "statementTypeId", SELECT,
                    "rowtype", rows.columns(),
                    "rowset", rows.data());
        } catch (SqlFailure failure) {
            throw new Refusal(200, "002003", String.valueOf(failure.getMessage()));
        }
    }
}
