package dev.sluice.distribution.harness;

import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps cookies by host name and follows redirects, which is all that Sluice's pages ask of a browser. */
public final class Browser {
    private static final Pattern HIDDEN =
            Pattern.compile("<input type=\"hidden\" name=\"([^\"]+)\" value=\"([^\"]*)\"");

    private final Map<String, Map<String, String>> cookiesByHost = new HashMap<>();
    private Predicate<URI> stopsAt = url -> false;

    public record Page(URI url, int status, String body) {
        /** The hidden fields of its forms, with these added. */
        public Map<String, String> fields(String... namesAndValues) {
            Map<String, String> fields = new HashMap<>();
            HIDDEN.matcher(body).results().forEach(field -> fields.put(field.group(1), field.group(2)));
            for (int i = 0; i < namesAndValues.length; i += 2) {
                fields.put(namesAndValues[i], namesAndValues[i + 1]);
            }
            return fields;
        }
    }

    /** A redirect to such a URL is not followed: it gives a page with that URL. */
    public Browser stoppingAt(Predicate<URI> destination) {
        stopsAt = destination;
        return this;
    }

    public Page open(URI url, String... headers) {
        return follow(url, Http.request(url, headers));
    }

    public Page submit(URI url, Map<String, String> fields) {
        return follow(url, Http.form(url, fields));
    }

    private Page follow(URI url, HttpRequest.Builder request) {
        Map<String, String> cookies = cookiesByHost.computeIfAbsent(url.getHost(), any -> new HashMap<>());
        if (!cookies.isEmpty()) {
            request.setHeader(
                    "Cookie", cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
        }
        HttpResponse<String> response =
                Http.send(request.setHeader("Accept", "text/html")).join();
        response.headers().allValues("Set-Cookie").stream()
                .flatMap(header -> HttpCookie.parse(header).stream())
                .forEach(cookie -> cookies.compute(
                        cookie.getName(), (name, old) -> cookie.hasExpired() ? null : cookie.getValue()));
        Optional<URI> next = response.headers().firstValue("Location").map(url::resolve);
        return next.isPresent() && !stopsAt.test(next.get())
                ? open(next.get())
                : new Page(next.orElse(url), response.statusCode(), response.body());
    }
}
