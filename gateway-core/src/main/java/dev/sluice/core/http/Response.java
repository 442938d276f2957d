package dev.sluice.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.json.Json;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The listener adds the security headers, and {@code Cache-Control: no-store}, unless they are set here. */
public final class Response {
    private final int status;
    private final byte[] body;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private final List<Cookie> cookies = new ArrayList<>();

    /** Always HttpOnly, SameSite=Lax and for the path {@code /}. A lifetime of zero deletes it. */
    public record Cookie(String name, String value, Duration lifetime, boolean secure) {}

    private Response(int status, byte[] body) {
        this.status = status;
        this.body = body;
    }

    public static Response of(int status, String contentType, byte[] body) {
        return new Response(status, body).header("Content-Type", contentType);
    }

    public static Response empty(int status) {
        return new Response(status, new byte[0]);
    }

    public static Response text(int status, String text) {
        return of(status, "text/plain; charset=utf-8", (text + "\n").getBytes(UTF_8));
    }

    public static Response html(int status, String html) {
        return of(status, "text/html; charset=utf-8", html.getBytes(UTF_8));
    }

    public static Response json(int status, JsonNode json) {
        return of(status, "application/json", Json.MAPPER.writeValueAsBytes(json));
    }

    public static Response redirect(URI location) {
        return empty(302).header("Location", location.toASCIIString());
    }

    public Response header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    public Response cookie(Cookie cookie) {
        cookies.add(cookie);
        return this;
    }

    public int status() {
        return status;
    }

    public byte[] body() {
        return body;
    }

    public Map<String, String> headers() {
        return Collections.unmodifiableMap(headers);
    }

    public List<Cookie> cookies() {
        return Collections.unmodifiableList(cookies);
    }
}
