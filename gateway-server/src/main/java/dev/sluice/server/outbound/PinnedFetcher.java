package dev.sluice.server.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.auth.client.Fetcher;
import dev.sluice.core.config.Urls;
import dev.sluice.core.http.Outbound;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.CodecException;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseDecoder;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/** One GET over TLS, on a socket of its own: the JDK's client cannot be told which address to connect to. */
public record PinnedFetcher(Egress egress, Outbound outbound) implements Fetcher {
    private static final int MAX_BYTES = 64 << 10;

    @Override
    public Fetcher.Reply get(URI url, List<InetAddress> addresses, Duration timeout) throws IOException {
        if (egress.proxyFor(url) != null) {
            // A proxy looks names up itself, and has its own rules for where they may lead.
            HttpResponse<byte[]> reply = outbound.send(HttpRequest.newBuilder(url)
                    .header("Accept", "application/json")
                    .timeout(timeout)
                    .build());
            return new Fetcher.Reply(reply.statusCode(), reply.headers().allValues("Cache-Control"), reply.body());
        }
        CompletableFuture<Boolean> late =
                new CompletableFuture<Boolean>().completeOnTimeout(true, timeout.toMillis(), TimeUnit.MILLISECONDS);
        try (Socket socket = connect(addresses, Urls.port(url), timeout)) {
            var unused = late.thenRun(() -> hangUp(socket));
            SSLSocket tls = secure(socket, url);
            tls.getOutputStream().write(request(url));
            return read(tls.getInputStream());
        } catch (BoundedBody.TooLargeException e) {
            throw e;
        } catch (IOException e) {
            throw new IOException(late.isDone() ? Causes.timeout(timeout) : Causes.of(e, false), e);
        } finally {
            late.cancel(false);
        }
    }

    private static Socket connect(List<InetAddress> addresses, int port, Duration timeout) throws IOException {
        for (int i = 0; ; i++) {
            Socket socket = new Socket(Proxy.NO_PROXY);
            try {
                socket.connect(new InetSocketAddress(addresses.get(i), port), (int)
                        Math.max(1, timeout.toMillis() / addresses.size()));
                return socket;
            } catch (IOException e) {
                socket.close();
                if (i == addresses.size() - 1) {
                    throw e;
                }
            }
        }
    }

    private SSLSocket secure(Socket socket, URI url) throws IOException {
        SSLSocket tls = (SSLSocket)
                egress.tls().join().getSocketFactory().createSocket(socket, Hosts.of(url), socket.getPort(), true);
        SSLParameters parameters = tls.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        tls.setSSLParameters(parameters);
        return tls;
    }

    private static byte[] request(URI url) {
        return "GET %s HTTP/1.1\r\nHost: %s\r\nUser-Agent: %s\r\nAccept: application/json\r\nAccept-Encoding: identity\r\nConnection: close\r\n\r\n"
                .formatted(url.getRawPath(), url.getRawAuthority(), Target.USER_AGENT)
                .getBytes(UTF_8);
    }

    private static Fetcher.Reply read(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new BoundedBody.TooLargeException(MAX_BYTES);
        }
        EmbeddedChannel decoder =
                new EmbeddedChannel(new HttpResponseDecoder(), new HttpObjectAggregator(Integer.MAX_VALUE));
        try {
            decoder.writeInbound(Unpooled.wrappedBuffer(bytes));
            // A body with no stated length ends here.
            decoder.finish();
            FullHttpResponse reply =
                    (FullHttpResponse) decoder.inboundMessages().peek();
            if (reply == null || reply.decoderResult().isFailure()) {
                throw reply == null ? new EOFException() : new ProtocolException();
            }
            return new Fetcher.Reply(
                    reply.status().code(),
                    reply.headers().getAll("Cache-Control"),
                    ByteBufUtil.getBytes(reply.content()));
        } catch (CodecException e) {
            throw new IOException(e);
        } finally {
            decoder.releaseInbound();
        }
    }

    private static void hangUp(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
