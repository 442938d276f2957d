package dev.sluice.distribution.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.auth.upstream.Form;
import dev.sluice.core.config.Urls;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.json.Json;
import dev.sluice.distribution.harness.Browser;
import dev.sluice.distribution.harness.Http;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.distribution.harness.TestGateway;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An MCP client's side of OAuth, written by hand. Changes come as name, value; a null value removes the parameter. */
record App(TestGateway gateway, String id, String redirect, String server) {
    static final String LOOPBACK = "http://localhost:53111/callback";
    static final String STATE = "a state/&=é";

    private static final String VERIFIER = Randoms.secret();
    private static final Pattern LINK = Pattern.compile("class=\"button\" href=\"([^\"]+)\"");

    static App register(TestGateway gateway, String server) {
        return register(gateway, server, List.of(LOOPBACK), LOOPBACK);
    }

    static App register(TestGateway gateway, String server, List<String> registered, String redirect) {
        HttpResponse<String> reply = registration(
                gateway,
                Json.MAPPER.writeValueAsString(Map.of(
                        "client_name", "<b>App</b>", "redirect_uris", registered, "application_type", "native")));
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(201);
        return new App(gateway, json(reply).get("client_id").stringValue(), redirect, server);
    }

    static HttpResponse<String> registration(TestGateway gateway, String body) {
        return Http.send(Http.request(gateway.url("/oauth/register"), "Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body)))
                .join();
    }

    /** Never leaves for the client's redirect URI, or for any host but this one. */
    static Browser browser() {
        return new Browser()
                .stoppingAt(url -> !Urls.isLoopback(String.valueOf(url.getHost()))
                        || String.valueOf(url.getRawQuery()).contains("iss=http%3A%2F%2Flocalhost"));
    }

    URI authorizeUrl(String... changes) {
        Form query = new Form();
        changed(
                        Map.of(
                                "response_type",
                                "code",
                                "client_id",
                                id,
                                "redirect_uri",
                                redirect,
                                "state",
                                STATE,
                                "code_challenge",
                                Digests.sha256(VERIFIER),
                                "code_challenge_method",
                                "S256",
                                "resource",
                                gateway.url("/mcp/" + server).toString(),
                                "scope",
                                "mcp offline_access",
                                "prompt",
                                "consent"),
                        changes)
                .forEach(query::with);
        return query.appendTo(gateway.url("/oauth/authorize"));
    }

    /** For a browser that is signed in, and a user who has nothing to connect. */
    String code(Browser browser) {
        return answer(decide(browser, browser.open(authorizeUrl()), "allow")).get("code");
    }

    JsonNode tokens(Browser browser) {
        return granted(exchange(code(browser)));
    }

    Map<String, String> answer(Browser.Page page) {
        assertThat(page.url().toString()).as(page.body()).startsWith(redirect + "?");
        Map<String, String> answer = query(page.url());
        assertThat(answer)
                .containsEntry("state", STATE)
                .containsEntry("iss", gateway.url("").toString());
        return answer;
    }

    HttpResponse<String> exchange(String code, String... changes) {
        return post(
                "/oauth/token",
                changed(
                        Map.of(
                                "grant_type",
                                "authorization_code",
                                "code",
                                code,
                                "client_id",
                                id,
                                "redirect_uri",
                                redirect,
                                "code_verifier",
                                VERIFIER,
                                "resource",
                                gateway.url("/mcp/" + server).toString()),
                        changes));
    }

    HttpResponse<String> refresh(JsonNode tokens) {
        return post(
                "/oauth/token",
                Map.of(
                        "grant_type",
                        "refresh_token",
                        "client_id",
                        id,
                        "refresh_token",
                        tokens.get("refresh_token").stringValue()));
    }

    HttpResponse<String> post(String path, Map<String, String> form) {
        return Http.send(Http.form(gateway.url(path), form)).join();
    }

    McpClient client(JsonNode tokens) {
        return new McpClient(
                gateway.url("/mcp/" + server), tokens.get("access_token").stringValue());
    }

    static int status(McpClient client) {
        return client.request("ping", Map.of()).status();
    }

    static Browser.Page decide(Browser browser, Browser.Page page, String decision) {
        assertThat(page.body()).contains("name=\"decision\"");
        return browser.submit(page.url(), page.fields("decision", decision));
    }

    /** Clicks a person on a page of either sandbox. */
    static Browser.Page pick(Browser browser, Browser.Page page, String person) {
        return browser.submit(page.url(), Map.of("user", person));
    }

    static URI link(Browser.Page page) {
        return URI.create(LINK.matcher(page.body())
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(page.body()))
                .group(1)
                .replace("&amp;", "&"));
    }

    static Map<String, String> query(URI url) {
        return Stream.of(url.getRawQuery().split("&", -1))
                .map(field -> field.split("=", 2))
                .collect(Collectors.toMap(field -> field[0], field -> URLDecoder.decode(field[1], UTF_8)));
    }

    static JsonNode json(HttpResponse<String> reply) {
        return Json.MAPPER.readTree(reply.body());
    }

    static JsonNode granted(HttpResponse<String> reply) {
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        return json(reply);
    }

    static void assertError(HttpResponse<String> reply, int status, String error) {
        assertThat(json(reply).path("error").asString("")).as(reply.body()).isEqualTo(error);
        assertThat(json(reply).propertyNames()).containsOnly("error", "error_description");
        assertThat(reply.statusCode()).isEqualTo(status);
    }

    static void assertPage(Browser.Page page, int status, String... words) {
        assertThat(page.body()).contains(words);
        assertThat(page.status()).isEqualTo(status);
    }

    private static Map<String, String> changed(Map<String, String> usual, String... changes) {
        Map<String, String> values = new HashMap<>(usual);
        for (int i = 0; i < changes.length; i += 2) {
            values.put(changes[i], changes[i + 1]);
        }
        values.values().removeIf(Objects::isNull);
        return values;
    }
}
