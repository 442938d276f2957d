package dev.sluice.sandbox.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.GZIPInputStream;

/** An HTTP server that only this machine can reach, with a thread for each request in progress. */
public final class LoopbackServer implements AutoCloseable {
    private static final int BACKLOG = 4096;
    private static final int MAX_BODY_BYTES = 8 << 20;

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // The default of 200 would close pooled connections under a client that is about to reuse them.
        System.setProperty("sun.net.httpserver.maxIdleConnections", String.valueOf(BACKLOG));
    }

    /** Answers one request. An {@link IOException} drops the connection as it stands. */
    public interface Handler {
        void handle(Exchange exchange) throws IOException;
    }

    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "sandbox");
        thread.setDaemon(true);
        return thread;
    });
    private final HttpServer server;

    public LoopbackServer(int port) {
        try {
            InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
            server = HttpServer.create(new InetSocketAddress(loopback, port), BACKLOG);
        } catch (IOException e) {
            throw new UncheckedIOException("The sandbox cannot listen on port " + port + ": " + e.getMessage(), e);
        }
        server.setExecutor(threads);
    }

    public void start(Handler handler) {
        server.createContext("/", raw -> {
            boolean zipped = "gzip".equals(raw.getRequestHeaders().getFirst("Content-Encoding"));
            byte[] body = (zipped ? new GZIPInputStream(raw.getRequestBody()) : raw.getRequestBody())
                    .readNBytes(MAX_BODY_BYTES + 1);
            var exchange = new Exchange(raw, new String(body, UTF_8));
            try {
                if (body.length > MAX_BODY_BYTES) {
                    exchange.send(413, "text/plain", "The request is larger than 8 MiB.");
                } else {
                    handler.handle(exchange);
                }
            } catch (IllegalArgumentException e) {
                exchange.send(400, "text/plain", "Malformed request: " + e.getMessage());
            }
            // Not in a finally block: closing would end a broken stream as if it were whole.
            raw.close();
        });
        server.start();
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    public ExecutorService threads() {
        return threads;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
