package dev.sluice.auth.browser;

import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import java.time.Duration;
import java.util.Optional;

/** On https the {@code __Host-} prefix keeps a sibling domain from planting a cookie of ours. */
public record Cookies(PublicUrl publicUrl) {
    public Optional<String> read(Request request, String name) {
        return request.cookie(fullName(name)).filter(value -> !value.isEmpty());
    }

    public Response.Cookie set(String name, String value, Duration lifetime) {
        return new Response.Cookie(fullName(name), value, lifetime, publicUrl.isHttps());
    }

    public Response.Cookie delete(String name) {
        return set(name, "", Duration.ZERO);
    }

    private String fullName(String name) {
        return (publicUrl.isHttps() ? "__Host-sluice_" : "sluice_") + name;
    }
}
