package dev.sluice.server.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A forward proxy.
 *
 * @param authorization the value of {@code Proxy-Authorization}
 */
record HttpProxy(String host, int port, @Nullable String authorization) {
    static final String AUTHORIZATION = "Proxy-Authorization";

    // Looser than URI, as curl is: the scheme is optional, a host may hold '_' and a password '@'.
    private static final Pattern URL = Pattern.compile(
            "(?:http://)?(?!\\w+://)(?:(?<login>.*)@)?(?<host>\\[[0-9a-f:.]+]|[\\w.-]+)(?::(?<port>[0-9]{1,5}))?/?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern LITERAL_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    static HttpProxy parse(String variable, String value) {
        Matcher url = URL.matcher(value);
        int port = url.matches() ? Integer.parseInt(requireNonNullElse(url.group("port"), "80")) : 0;
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException(
                    variable
                            + " must name an http proxy, as in http://proxy.example.com:3128; https and SOCKS proxies are not supported");
        }
        String login = url.group("login");
        return new HttpProxy(Hosts.bare(url.group("host")), port, login == null ? null : basic(login));
    }

    private static String basic(String login) {
        String escaped = LITERAL_PERCENT.matcher(login).replaceAll("%25").replace("+", "%2B");
        String pair = URLDecoder.decode(login.contains(":") ? escaped : escaped + ":", UTF_8);
        return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
