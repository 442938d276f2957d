package dev.sluice.server.outbound;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.core.config.Urls;
import dev.sluice.core.mcp.Product;
import io.netty.handler.codec.http.HttpHeaderValidationUtil;
import java.net.URI;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a URL means for a request, worked out once.
 *
 * @param preamble the request line after its method, and the headers that never change
 */
record Target(
        String origin,
        String host,
        int port,
        boolean tls,
        @Nullable HttpProxy proxy,
        String preamble) {
    static final String USER_AGENT = "sluice/" + Product.VERSION;

    static Target of(URI url, Egress egress) {
        URI ascii = URI.create(url.toASCIIString());
        String origin = Urls.origin(url);
        boolean tls = Urls.isHttps(url);
        HttpProxy proxy = egress.proxyFor(url);
        String path = (ascii.getRawPath().isEmpty() ? "/" : ascii.getRawPath())
                + (ascii.getRawQuery() == null ? "" : "?" + ascii.getRawQuery());
        // Proxies tunnel only TLS. Plain http is handed to them with its whole URL (RFC 9112, 3.2.2).
        boolean forwarded = proxy != null && !tls;
        StringJoiner preamble = new StringJoiner("").add(" " + (forwarded ? origin : "") + path + " HTTP/1.1\r\n");
        append(preamble, "Host", URI.create(origin).getRawAuthority());
        append(preamble, "User-Agent", USER_AGENT);

        append(preamble, "Accept-Encoding", "identity");
        append(preamble, "Content-Type", "application/json");
        if (forwarded && proxy != null && proxy.authorization() != null) {
            append(preamble, HttpProxy.AUTHORIZATION, proxy.authorization());
        }
        return new Target(origin, Hosts.of(url), Urls.port(url), tls, proxy, preamble.toString());
    }

    /**
     * All that precedes the body. A request without one is a GET.
     *
     * @throws BadHeaderException if a header could change how the request is read; its value is not quoted
     */
    byte[] head(Map<String, String> headers, int bodyBytes) {
        String accept = headers.containsKey("Accept") ? "" : "Accept: application/json, text/event-stream\r\n";
        StringJoiner head = new StringJoiner("")
                .add(bodyBytes == 0 ? "GET" : "POST")
                .add(preamble)
                .add(accept);
        headers.forEach((name, value) -> {
            if (name.isEmpty() || HttpHeaderValidationUtil.validateToken(name) >= 0 || frames(name)) {
                throw new BadHeaderException("a request header has a name that cannot be sent");
            }
            if (!isPrintable(value)) {
                throw new BadHeaderException(
                        "the header " + name + " holds a line break or another character outside printable ASCII");
            }
            append(head, name, value);
        });
        return head.add("Content-Length: ")
                .add(Integer.toString(bodyBytes))
                .add("\r\n\r\n")
                .toString()
                .getBytes(ISO_8859_1);
    }

    private static void append(StringJoiner head, String name, String value) {
        head.add(name).add(": ").add(value).add("\r\n");
    }

    private static boolean frames(String name) {
        return name.equalsIgnoreCase("Host")
                || name.equalsIgnoreCase("Content-Length")
                || name.equalsIgnoreCase("Transfer-Encoding");
    }

    private static boolean isPrintable(String value) {
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if ((c < ' ' && c != '\t') || c > '~') {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        return origin;
    }

    static final class BadHeaderException extends IllegalArgumentException {
        BadHeaderException(String detail) {
            super(detail);
        }
    }
}
