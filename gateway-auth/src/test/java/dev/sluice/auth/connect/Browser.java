package dev.sluice.auth.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.auth.fixture.Loopback;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Calls the routes, and keeps cookies by host name as a browser does. */
final class Browser {
    final Map<String, String> headers = new HashMap<>();

    private final List<Route> routes;
    private final Map<String, Map<String, String>> jars = new HashMap<>();

    private record Visit(
            String method, URI url, Map<String, String> form, Map<String, String> headers, Map<String, String> jar)
            implements Request {
        @Override
        public String path(String name) {
            return url.getPath().substring("/connect/".length());
        }

        @Override
        public Map<String, String> query() {
            return Loopback.decode(url.getRawQuery());
        }

        @Override
        public Optional<String> header(String name) {
            return Optional.ofNullable(name.equals("Host") ? url.getAuthority() : headers.get(name));
        }

        @Override
        public Optional<String> cookie(String name) {
            return Optional.ofNullable(jar.get(name));
        }

        @Override
        public byte[] body() {
            return new byte[0];
        }
    }

    Browser(List<Route> routes) {
        this.routes = routes;
    }

    static String text(Response response) {
        return new String(response.body(), UTF_8);
    }

    static String location(Response response) {
        assertThat(response.status()).as(text(response)).isIn(302, 303);
        return response.headers().get("Location");
    }

    Response get(String url) {
        return send("GET", URI.create(url), Map.of());
    }

    Response get(String url, String bearer) {
        headers.put("Authorization", "Bearer " + bearer);
        Response response = get(url);
        headers.remove("Authorization");
        return response;
    }

    /** Fills in the form on a page that was served at the URL. */
    Response paste(String url, Response page, String token) {
        Matcher form = Pattern.compile("action=\"(.*?)\".*name=\"csrf\" value=\"(.*?)\"", Pattern.DOTALL)
                .matcher(text(page));
        assertThat(form.find()).isTrue();
        return send("POST", URI.create(url).resolve(form.group(1)), Map.of("csrf", form.group(2), "token", token));
    }

    Map<String, String> jar(String host) {
        return jars.computeIfAbsent(host, any -> new HashMap<>());
    }

    private Response send(String method, URI url, Map<String, String> form) {
        Map<String, String> jar = jar(url.getHost());
        Response response = routes.stream()
                .filter(route -> route.method().equals(method)
                        && url.getPath().matches(route.path().replace("{server}", ".+")))
                .findAny()
                .orElseThrow()
                .handler()
                .apply(new Visit(method, url, form, headers, jar));
        response.cookies()
                .forEach(cookie -> jar.compute(
                        cookie.name(), (name, old) -> cookie.lifetime().isZero() ? null : cookie.value()));
        return response;
    }
}
