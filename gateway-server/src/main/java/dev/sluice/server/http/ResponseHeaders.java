package dev.sluice.server.http;

import dev.sluice.core.http.Response;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.cookie.CookieHeaderNames;
import io.netty.handler.codec.http.cookie.DefaultCookie;
import io.netty.handler.codec.http.cookie.ServerCookieEncoder;
import java.util.Map;

/** The headers of a {@link Response}, over defaults that are safe for a page. */
final class ResponseHeaders {
    private static final Map<String, String> DEFAULTS = Map.of(
            "Cache-Control", "no-store",
            "Content-Security-Policy",
                    "default-src 'none'; style-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
            "Referrer-Policy", "same-origin",
            "X-Content-Type-Options", "nosniff",
            "X-Frame-Options", "DENY");

    private ResponseHeaders() {}

    static void write(Response response, HttpHeaders headers) {
        DEFAULTS.forEach(headers::set);
        response.headers().forEach(headers::set);
        for (Response.Cookie cookie : response.cookies()) {
            DefaultCookie encoded = new DefaultCookie(cookie.name(), cookie.value());
            encoded.setPath("/");
            encoded.setMaxAge(cookie.lifetime().toSeconds());
            encoded.setHttpOnly(true);
            encoded.setSecure(cookie.secure());
            encoded.setSameSite(CookieHeaderNames.SameSite.Lax);
            headers.add(HttpHeaderNames.SET_COOKIE, ServerCookieEncoder.STRICT.encode(encoded));
        }
    }
}
