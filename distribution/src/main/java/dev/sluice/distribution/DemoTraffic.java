package dev.sluice.distribution;

import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.Json;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import dev.sluice.server.wiring.Installation;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** Real calls through the demo's gateway, as the sandbox's analysts, so that the console has something to show. */
final class DemoTraffic implements Runnable {
    private static final List<String> PEOPLE = List.of("ana", "ben", "gwen");
    private static final Duration LIFETIME = Duration.ofMinutes(30);
    private static final List<Call> READS = List.of(
            sql("SELECT count(*) FROM PROD.SALES.ORDERS"),
            sql("SELECT * FROM PROD.SALES.CUSTOMERS LIMIT 20"),
            sql("SELECT * FROM PROD.SALES.PRODUCTS"),
            sql("SELECT count(*) FROM PROD.SALES.WEB_EVENTS WHERE EVENT_DATE = '2026-03-01'"),
            new Call("revenue", Map.of("message", "What was our revenue by month?")),
            new Call("search_tickets", Map.of("query", "refund")));

    /** A refusal, a hold, an error and a tool that is off. */
    private static final List<Call> MISHAPS = List.of(
            sql("SELECT * FROM PROD.PII.CONTACTS"),
            sql("SELECT * FROM PROD.SALES.WEB_EVENTS"),
            sql("SELECT no_such_column FROM PROD.SALES.ORDERS"),
            new Call("close_ticket", Map.of()));

    private final HttpClient http = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private final Installation installation;
    private final SnowflakeSandbox snowflake;
    private final String server;

    private record Call(String tool, Map<String, String> arguments) {}

    DemoTraffic(Installation installation, SnowflakeSandbox snowflake, String server) {
        this.installation = installation;
        this.snowflake = snowflake;
        this.server = server;
    }

    /** One or two calls a second, each mishap early on and then now and again. */
    @Override
    public void run() {
        Random random = new Random(1);
        Instant start = Instant.now();
        try {
            List<String> tokens = new ArrayList<>();
            for (String person : PEOPLE) {
                tokens.add(connect(person));
            }
            for (int made = 0; Instant.now().isBefore(start.plus(LIFETIME)); made++) {
                List<Call> calls = random.nextInt(12) == 0 ? MISHAPS : READS;
                send(
                        tokens.get(random.nextInt(tokens.size())),
                        made < MISHAPS.size() ? MISHAPS.get(made) : calls.get(random.nextInt(calls.size())));
                Thread.sleep(Math.round(750 + 400 * Math.sin(made / 40.0)));
            }
        } catch (IOException e) {
            System.err.println("The generated traffic has stopped: " + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Consents as that person would in a browser. Returns their token. */
    private String connect(String person) throws IOException, InterruptedException {
        User user = installation.store().users().named(person + "@example.com");
        String token = installation
                .tokens()
                .create(user, "traffic", Scope.MCP)
                .secret()
                .reveal();
        HttpResponse<Void> toConsent =
                send(request(installation.registry().publicUrl().resolve("/connect/" + server), token));
        URI callback = snowflake.consent(
                URI.create(toConsent.headers().firstValue("Location").orElseThrow()), person);
        String cookies = toConsent.headers().allValues("Set-Cookie").stream()
                .map(cookie -> cookie.split(";", 2)[0])
                .collect(Collectors.joining("; "));
        var unused = send(HttpRequest.newBuilder(callback).header("Cookie", cookies));
        return token;
    }

    /** Does not wait for the answer, since a held call that is repeated waits for an approver. */
    private void send(String token, Call call) {
        ObjectNode message = Json.object()
                .put("jsonrpc", "2.0")
                .put("id", UUID.randomUUID().toString())
                .put("method", "tools/call");
        message.putObject("params").put("name", call.tool).putPOJO("arguments", call.arguments);
        var unused = http.sendAsync(
                request(installation.registry().publicUrl().mcp(server), token)
                        .header("Content-Type", "application/json")
                        .header("Accept", "application/json, text/event-stream")
                        .POST(HttpRequest.BodyPublishers.ofString(message.toString()))
                        .build(),
                HttpResponse.BodyHandlers.discarding());
    }

    private HttpResponse<Void> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return http.send(request.build(), HttpResponse.BodyHandlers.discarding());
    }

    private static HttpRequest.Builder request(URI url, String token) {
        return HttpRequest.newBuilder(url).timeout(Duration.ofMinutes(1)).header("Authorization", "Bearer " + token);
    }

    private static Call sql(String text) {
        return new Call("run_sql", Map.of("sql", text));
    }
}
