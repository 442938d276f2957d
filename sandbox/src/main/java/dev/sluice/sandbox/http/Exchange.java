package dev.sluice.sandbox.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** A request that has been read in full, and the means to answer it. */
public final class Exchange {
    private final HttpExchange raw;
    private final String body;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Exchange(HttpExchange raw, String body) {
        this.raw = raw;
        this.body = body;
        raw.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(", ", values)));
    }

    public String method() {
        return raw.getRequestMethod();
    }

    public String path() {
        return raw.getRequestURI().getPath();
    }

    public Map<String, String> query() {
        return Forms.query(raw.getRequestURI());
    }

    /** The request's headers, looked up in any letter case. */
    public Map<String, String> headers() {
        return Collections.unmodifiableMap(headers);
    }

    /** A request header, empty if it was not sent. */
    public String header(String name) {
        return headers.getOrDefault(name, "");
    }

    /** What follows the scheme in the Authorization header, empty if it names another scheme. */
    public String authorization(String scheme) {
        String[] parts = header("Authorization").split(" +", 2);
        return parts.length == 2 && parts[0].equalsIgnoreCase(scheme) ? parts[1] : "";
    }

    public String body() {
        return body;
    }

    /** The fields of a form post, none if this is another kind of request. */
    public Map<String, String> form() {
        boolean isForm =
                method().equals("POST") && header("Content-Type").startsWith("application/x-www-form-urlencoded");
        return isForm ? Forms.parse(body) : Map.of();
    }

    public Exchange replyHeader(String name, String value) {
        raw.getResponseHeaders().set(name, value);
        return this;
    }

    public void send(int status) throws IOException {
        raw.sendResponseHeaders(status, -1);
    }

    public void send(int status, JsonNode json) throws IOException {
        send(status, "application/json", json.toString());
    }

    public void send(int status, String mediaType, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        replyHeader("Content-Type", mediaType);
        raw.sendResponseHeaders(status, bytes.length);
        raw.getResponseBody().write(bytes);
    }

    /** Answers as a load balancer does when nothing is behind it. */
    public void sendUnavailable() throws IOException {
        send(503, "text/html", "<html><body><h1>503 Service Unavailable</h1></body></html>");
    }

    public void redirect(URI target) throws IOException {
        replyHeader("Location", target.toASCIIString()).send(302);
    }

    /** Begins a 200 reply of unknown length. */
    public OutputStream stream(String mediaType) throws IOException {
        replyHeader("Content-Type", mediaType);
        raw.sendResponseHeaders(200, 0);
        return raw.getResponseBody();
    }
}
