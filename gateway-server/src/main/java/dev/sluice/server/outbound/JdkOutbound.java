package dev.sluice.server.outbound;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.http.Outbound;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The client for requests off the call path. A request's own timeout holds if it is shorter than the usual one. */
public final class JdkOutbound implements Outbound {
    private final Egress egress;
    private @Nullable HttpClient client;

    public JdkOutbound(Egress egress) {
        this.egress = egress;
    }

    @Override
    public HttpResponse<byte[]> send(HttpRequest request) throws IOException {
        HttpProxy proxy = egress.proxyFor(request.uri());
        Duration timeout = Collections.min(List.of(TIMEOUT, request.timeout().orElse(TIMEOUT)));
        var reply = client().sendAsync(prepare(request, proxy), head -> new BoundedBody(MAX_REPLY_BYTES));
        try {
            // The client's own timeout ends with the headers.
            HttpResponse<byte[]> response = reply.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
            if (proxy != null && response.statusCode() == 407) {
                throw new IOException(Causes.proxyRefused(407));
            }
            return response;
        } catch (TimeoutException e) {
            throw new HttpTimeoutException(Causes.timeout(timeout));
        } catch (ExecutionException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            if (cause instanceof BoundedBody.TooLargeException tooLarge) {
                throw tooLarge;
            }
            throw new IOException(Causes.of(cause, proxy != null), cause);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the request was interrupted");
        } finally {
            reply.cancel(true);
        }
    }

    private static HttpRequest prepare(HttpRequest request, @Nullable HttpProxy proxy) {
        HttpRequest.Builder copy = HttpRequest.newBuilder(request, (name, value) -> true)
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(TIMEOUT.multipliedBy(2));
        if (request.headers().firstValue("User-Agent").isEmpty()) {
            copy.header("User-Agent", Target.USER_AGENT);
        }
        // Not an Authenticator: given one, the client drops our Authorization header and takes over every 401.
        if (proxy != null && proxy.authorization() != null) {
            copy.setHeader(HttpProxy.AUTHORIZATION, proxy.authorization());
        }
        return copy.build();
    }

    private synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .connectTimeout(Dialer.TIMEOUT)
                    .sslContext(egress.tls().join())
                    .proxy(new Selector())
                    .build();
        }
        return client;
    }

    private final class Selector extends ProxySelector {
        @Override
        public List<Proxy> select(URI url) {
            HttpProxy proxy = egress.proxyFor(url);
            return List.of(
                    proxy == null
                            ? Proxy.NO_PROXY
                            : new Proxy(
                                    Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.host(), proxy.port())));
        }

        @Override
        public void connectFailed(URI url, SocketAddress proxy, IOException cause) {
            // There is no other proxy to try, and the request reports the failure.
        }
    }
}
