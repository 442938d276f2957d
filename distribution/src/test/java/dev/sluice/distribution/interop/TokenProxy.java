package dev.sluice.distribution.interop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Adds a bearer token for a client that cannot send one. It works on bytes, so that streams, disconnects and the Host
 * and Origin headers all arrive as they were. Each connection carries one request.
 */
final class TokenProxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    TokenProxy() throws IOException {}

    URI url(String path) {
        return URI.create("http://localhost:" + listener.getLocalPort() + path);
    }

    void forwardTo(int port, String token) {
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                inBackground(() -> forward(client, port, token));
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private long forward(Socket client, int port, String token) throws IOException {
        try (client;
                Socket gateway = new Socket(InetAddress.getLoopbackAddress(), port)) {
            client.setTcpNoDelay(true);
            gateway.setTcpNoDelay(true);
            String head = head(client.getInputStream())
                    .replaceAll("(?im)^connection:.*\r\n", "")
                    .replaceFirst("\r\n", "\r\nConnection: close\r\nAuthorization: Bearer " + token + "\r\n");
            gateway.getOutputStream().write(head.getBytes(ISO_8859_1));
            inBackground(() -> {
                try (gateway) {
                    return client.getInputStream().transferTo(gateway.getOutputStream());
                }
            });
            return gateway.getInputStream().transferTo(client.getOutputStream());
        }
    }

    private static String head(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        for (int next = in.read(); next >= 0; next = in.read()) {
            if (head.append((char) next).toString().endsWith("\r\n\r\n")) {
                break;
            }
        }
        return head.toString();
    }

    /** Each job ends by failing when its socket closes. */
    private void inBackground(Callable<?> job) {
        var unused = threads.submit(job);
    }
}
