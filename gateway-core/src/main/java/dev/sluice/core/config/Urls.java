package dev.sluice.core.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The addresses that configuration may name. */
public final class Urls {
    private static final Pattern LOOPBACK =
            Pattern.compile("localhost|127(\\.[0-9]{1,3}){3}|\\[?::1]?", Pattern.CASE_INSENSITIVE);

    private Urls() {}

    /** An https URL, or an http one for loopback or where the entry allows it. */
    public static Function<String, URI> web(boolean allowHttp) {
        return value -> {
            URI url = parse(value.strip());
            if (!isHttps(url) && !allowHttp && !isLoopback(url.getHost())) {
                throw new IllegalArgumentException(
                        "plain http would expose credentials; use https, or set allow_http: true on this entry");
            }
            return url;
        };
    }

    /** Decided by name alone: nothing is resolved. */
    public static boolean isLoopback(String host) {
        return LOOPBACK.matcher(host).matches();
    }

    public static boolean isHttps(URI url) {
        return "https".equalsIgnoreCase(url.getScheme());
    }

    public static int port(URI url) {
        return url.getPort() >= 0 ? url.getPort() : defaultPort(url);
    }

    /** As a browser writes it: lower case, with no default port and no path. */
    public static String origin(URI url) {
        String port = port(url) == defaultPort(url) ? "" : ":" + url.getPort();
        return (url.getScheme() + "://" + url.getHost() + port).toLowerCase(Locale.ROOT);
    }

    private static int defaultPort(URI url) {
        return isHttps(url) ? 443 : 80;
    }

    private static URI parse(String value) {
        URI url;
        try {
            url = new URI(value);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("is not a URL: " + e.getReason().toLowerCase(Locale.ROOT), e);
        }
        if (url.getRawUserInfo() != null) {
            throw new IllegalArgumentException("contains credentials; move them out of the URL");
        }
        if (url.getHost() == null
                || url.getPort() > 65_535
                || !(isHttps(url) || "http".equalsIgnoreCase(url.getScheme()))) {
            throw new IllegalArgumentException("needs a scheme and a valid host, as in https://example.com/path");
        }
        return url;
    }
}
