package dev.sluice.server.outbound;

import dev.sluice.core.config.Units;
import io.netty.channel.ConnectTimeoutException;
import io.netty.handler.codec.PrematureChannelClosureException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.proxy.ProxyConnectException;
import io.netty.handler.ssl.NotSslRecordException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.UnknownHostException;
import java.net.http.HttpConnectTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Why a request failed, in plain words. An exception's own text is never repeated, since it may quote the peer. */
public final class Causes {
    static final String CLOSED = "the connection was closed before the reply was complete";
    static final String NOT_HTTP = "the reply was not HTTP";
    static final String NO_ROOM = "Sluice has no room left to buffer the message";

    // Neither client reveals the status of a refused tunnel except in a message.
    private static final Pattern TUNNEL_STATUS = Pattern.compile("(?:, status|^Tunnel failed, got): ([0-9]{3})");
    private static final Pattern WRONG_NAME = Pattern.compile("^No (subject alternative|name matching)");

    private static final Pattern PLAIN_TEXT = Pattern.compile("^Unrecognized SSL message");

    private Causes() {}

    public static String of(Throwable failure, boolean proxied) {
        Chain chain = new Chain(Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(16)
                .toList());
        Matcher tunnel = chain.find(TUNNEL_STATUS);
        if (proxied && tunnel != null) {
            return proxyRefused(Integer.parseInt(tunnel.group(1)));
        }
        if (chain.has(ProxyConnectException.class)) {
            return "the proxy did not open a tunnel";
        }
        String unreachable = unreachable(chain);
        if (unreachable != null) {
            return proxied ? "the proxy could not be reached: " + unreachable : unreachable;
        }
        String tls = tls(chain);
        if (tls != null) {
            return tls;
        }
        if (chain.has(ProtocolException.class)) {
            return NOT_HTTP;
        }
        return chain.has(IOException.class)
                ? CLOSED
                : "Sluice met an unexpected " + failure.getClass().getSimpleName();
    }

    static String ofUndecodable(Throwable failure) {
        if (failure instanceof TooLongFrameException) {
            return "the reply's headers were too large, or it was not HTTP";
        }
        return failure instanceof PrematureChannelClosureException ? CLOSED : NOT_HTTP;
    }

    static String proxyRefused(int status) {
        return "the proxy refused the request with status " + status
                + (status == 407 ? "; check the user and password in the proxy's URL" : "");
    }

    static String timeout(Duration limit) {
        return "no complete reply came within " + Units.format(limit);
    }

    static String notConnected(Duration limit) {
        return "no connection was made within " + Units.format(limit);
    }

    static String tooLarge(int limit) {
        return "the reply was larger than " + Units.formatBytes(limit);
    }

    private static @Nullable String unreachable(Chain chain) {
        if (chain.has(UnknownHostException.class) || chain.has(UnresolvedAddressException.class)) {
            return "the host is unknown (its name did not resolve)";
        }
        if (chain.has(ConnectTimeoutException.class) || chain.has(HttpConnectTimeoutException.class)) {
            return notConnected(Dialer.TIMEOUT);
        }
        if (chain.has(NoRouteToHostException.class)) {
            return "there is no route to the host";
        }
        return chain.has(ConnectException.class) ? "the connection was refused" : null;
    }

    private static @Nullable String tls(Chain chain) {
        if (chain.has(CertificateExpiredException.class) || chain.has(CertificateNotYetValidException.class)) {
            return "the server's certificate has expired or is not yet valid";
        }
        if (chain.has(CertPathBuilderException.class) || chain.has(CertPathValidatorException.class)) {
            return "the server's certificate is not trusted; if a private authority issued it, name that authority in ca_file";
        }
        if (chain.has(CertificateException.class)) {
            return chain.find(WRONG_NAME) != null
                    ? "the server's certificate is for another host name"
                    : "the server's certificate is not valid";
        }
        if (chain.has(NotSslRecordException.class) || chain.find(PLAIN_TEXT) != null) {
            return "the server does not speak TLS on that port";
        }
        if (chain.has(SSLHandshakeException.class)) {
            return "the TLS handshake failed";
        }
        return chain.has(SSLException.class) ? "the TLS connection broke" : null;
    }

    private record Chain(List<Throwable> causes) {
        boolean has(Class<? extends Throwable> type) {
            return causes.stream().anyMatch(type::isInstance);
        }

        @Nullable
        Matcher find(Pattern text) {
            return causes.stream()
                    .map(cause -> text.matcher(String.valueOf(cause.getMessage())))
                    .filter(Matcher::find)
                    .findFirst()
                    .orElse(null);
        }
    }
}
