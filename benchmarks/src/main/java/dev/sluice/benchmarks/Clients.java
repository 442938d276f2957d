package dev.sluice.benchmarks;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** A row's users, connected and ready to call. They take turns. */
final class Clients {
    private static final String LEGACY = "2025-11-25";
    private static final String MODERN = "2026-07-28";
    private static final String INFO = "{\"name\":\"benchmark\",\"version\":\"1\"}";
    private static final String INITIALIZE = """
            {"jsonrpc":"2.0","id":0,"method":"initialize",\
            "params":{"protocolVersion":"%s","capabilities":{},"clientInfo":%s}}""".formatted(LEGACY, INFO);
    private static final String META = """
            "_meta":{"io.modelcontextprotocol/protocolVersion":"%s",\
            "io.modelcontextprotocol/clientCapabilities":{},"io.modelcontextprotocol/clientInfo":%s}""".formatted(MODERN, INFO);

    private static final CookieManager COOKIES = new CookieManager();
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .cookieHandler(COOKIES)
            .build();

    private final Row row;
    private final List<String> headers = new ArrayList<>();

    Clients(Row row, Sluice sluice) throws IOException, InterruptedException {
        this.row = row;
        URI endpoint = sluice.proxy().endpoint();
        for (int user = 0; user < row.users(); user++) {
            String bearer = "Bearer " + sluice.token(user, row);
            COOKIES.getCookieStore().removeAll();
            send(request(endpoint.resolve("/connect/warehouse")).header("Authorization", bearer));
            headers.add("Authorization: %s\r\n%s"
                    .formatted(bearer, row.has(Row.Trait.MODERN) ? mirrored() : session(endpoint, bearer)));
            if (row.has(Row.Trait.APPROVED)) {
                approve(sluice, bearer);
            }
        }
    }

    static boolean isUp(URI url) throws IOException, InterruptedException {
        return HTTP.send(request(url).build(), HttpResponse.BodyHandlers.discarding())
                        .statusCode()
                == 200;
    }

    /** The whole HTTP request. */
    String call(URI endpoint, long number) {
        String body = body(number);
        return "POST " + endpoint.getPath() + " HTTP/1.1\r\nHost: " + endpoint.getAuthority()
                + "\r\nContent-Type: application/json\r\nAccept: application/json, text/event-stream\r\n"
                + headers.get((int) (number % headers.size()))
                + "Content-Length: " + body.length() + "\r\n\r\n" + body;
    }

    private void approve(Sluice sluice, String bearer) throws IOException, InterruptedException {
        String held = send(post(sluice.proxy().endpoint(), bearer, body(0))).body();
        sluice.command(
                "approvals",
                "approve",
                JsonMapper.shared()
                        .readTree(held)
                        .at("/result/_meta/approval_id")
                        .asString());
    }

    private String body(long number) {
        String params = row.question().params().apply(number);
        String meta = row.has(Row.Trait.MODERN) ? (params.isEmpty() ? META : "," + META) : "";
        return "{\"jsonrpc\":\"2.0\",\"id\":" + number + ",\"method\":\""
                + row.question().method() + "\",\"params\":{" + params + meta + "}}";
    }

    private String mirrored() {
        Question question = row.question();
        return "MCP-Protocol-Version: %s\r\nMcp-Method: %s\r\n%s"
                .formatted(
                        MODERN,
                        question.method(),
                        question.tool() == null ? "" : "Mcp-Name: " + question.tool() + "\r\n");
    }

    private static String session(URI endpoint, String bearer) throws IOException, InterruptedException {
        HttpResponse<String> greeting = send(post(endpoint, bearer, INITIALIZE));
        return "MCP-Protocol-Version: %s\r\nMcp-Session-Id: %s\r\n"
                .formatted(
                        LEGACY, greeting.headers().firstValue("Mcp-Session-Id").orElseThrow());
    }

    private static HttpRequest.Builder post(URI endpoint, String bearer, String body) {
        return request(endpoint)
                .header("Authorization", bearer)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream")
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    /** The JDK's client now and then loses a very quick reply on a connection that it reuses (JDK-8357639). */
    private static HttpRequest.Builder request(URI url) {
        return HttpRequest.newBuilder(url).header("Connection", "close").timeout(Duration.ofSeconds(30));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException(
                    "%s answered %d: %s".formatted(response.uri().getPath(), response.statusCode(), response.body()));
        }
        return response;
    }
}
