package dev.sluice.sandbox.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The URL encoding of queries and form posts. */
public final class Forms {
    private Forms() {}

    public static Map<String, String> query(URI url) {
        return parse(Objects.requireNonNullElse(url.getRawQuery(), ""));
    }

    static Map<String, String> parse(String encoded) {
        var fields = new LinkedHashMap<String, String>();
        for (String field : encoded.split("&", -1)) {
            String[] pair = field.split("=", 2);
            if (pair.length == 2 && fields.put(decode(pair[0]), decode(pair[1])) != null) {
                throw new IllegalArgumentException("a parameter is repeated");
            }
        }
        return fields;
    }

    /** Encodes the fields that are not empty. */
    public static String encode(Map<String, String> fields) {
        return new TreeMap<>(fields)
                .entrySet().stream()
                        .filter(field -> !field.getValue().isEmpty())
                        .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                        .collect(Collectors.joining("&"));
    }

    public static URI append(String url, Map<String, String> fields) {
        return URI.create(url + (url.contains("?") ? "&" : "?") + encode(fields));
    }

    public static String decode(String text) {
        return URLDecoder.decode(text, UTF_8);
    }
}
