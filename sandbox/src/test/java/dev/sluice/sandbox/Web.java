package dev.sluice.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.sandbox.http.Forms;
import dev.sluice.sandbox.http.Json;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Plain HTTP for the tests, with the PKCE pair of RFC 7636, appendix B. */
public final class Web {
    public static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    public static final String VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
    public static final String CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";
    public static final String CALLBACK = "http://127.0.0.1/callback";

    private Web() {}

    public static HttpResponse<String> send(HttpRequest.Builder request, String... headers) {
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    public static HttpResponse<String> get(URI url, String... headers) {
        return send(HttpRequest.newBuilder(url), headers);
    }

    public static HttpResponse<String> post(URI url, Map<String, String> form, String... headers) {
        return send(
                HttpRequest.newBuilder(url)
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(Forms.encode(form))),
                headers);
    }

    public static URI authorization(URI endpoint, String clientId, Map<String, String> changes) {
        var fields = new HashMap<>(Map.of(
                "client_id",
                clientId,
                "response_type",
                "code",
                "redirect_uri",
                CALLBACK,
                "state",
                "a b&c",
                "code_challenge",
                CHALLENGE,
                "code_challenge_method",
                "S256"));
        fields.putAll(changes);
        return Forms.append(endpoint.toString(), fields);
    }

    public static Map<String, String> redirected(HttpResponse<String> response) {
        return Forms.query(URI.create(response.headers().firstValue("Location").orElseThrow()));
    }

    public static Map<String, String> redemption(String code, String verifier) {
        return Map.of(
                "grant_type", "authorization_code", "code", code, "redirect_uri", CALLBACK, "code_verifier", verifier);
    }

    public static String basic(String id, String secret) {
        return rawBasic(URLEncoder.encode(id, UTF_8), URLEncoder.encode(secret, UTF_8));
    }

    public static String rawBasic(String id, String secret) {
        return "Basic " + Base64.getEncoder().encodeToString((id + ":" + secret).getBytes(UTF_8));
    }

    public static JsonNode json(HttpResponse<String> response) {
        return Json.parse(response.body());
    }
}
