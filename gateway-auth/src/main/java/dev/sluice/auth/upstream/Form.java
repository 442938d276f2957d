package dev.sluice.auth.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** {@code application/x-www-form-urlencoded}, for a body or a query. */
public final class Form {
    private final StringJoiner fields = new StringJoiner("&");

    /** Those of the named values that are there. */
    public static Form copyOf(Map<String, String> values, String... names) {
        Form form = new Form();
        for (String name : names) {
            Optional.ofNullable(values.get(name)).ifPresent(value -> form.with(name, value));
        }
        return form;
    }

    public Form with(String name, String value) {
        fields.add(name + "=" + encode(value));
        return this;
    }

    /** Keeps a query that the address already has. */
    public URI appendTo(URI url) {
        String base = url.toString().replaceFirst("#.*", "");
        return fields.length() == 0 ? url : URI.create(base + (url.getRawQuery() == null ? "?" : "&") + text());
    }

    String text() {
        return fields.toString();
    }

    /** Every reader takes {@code %20} for a space; not all take {@code +}. */
    static String encode(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }
}
