package dev.sluice.server.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ServerSocketFactory;

/** A loopback server that runs a script on each connection, byte for byte, and then closes it. */
final class RawServer implements AutoCloseable {
    static final String STREAM =
            "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";
    static final String LAST_CHUNK = "0\r\n\r\n";

    private static final Pattern LENGTH = Pattern.compile("(?i)content-length: (\\d+)");

    final List<String> requests = new CopyOnWriteArrayList<>();
    final List<Socket> connections = new CopyOnWriteArrayList<>();
    final AtomicInteger hangUps = new AtomicInteger();
    private final ServerSocket listener;

    interface Script {
        void run(Peer peer) throws Exception;
    }

    RawServer(ServerSocketFactory sockets, Script script) throws IOException {
        listener = sockets.createServerSocket(0, 1024, InetAddress.getLoopbackAddress());
        inBackground(() -> {
            while (true) {
                Socket socket = listener.accept();
                socket.setTcpNoDelay(true);
                connections.add(socket);
                inBackground(() -> serve(socket, script));
            }
        });
    }

    static String ok(String body, String... headers) {
        return reply("200 OK", body, headers);
    }

    static String reply(String status, String body, String... headers) {
        return "HTTP/1.1 " + status + "\r\n"
                + Stream.of(headers).map(line -> line + "\r\n").collect(Collectors.joining()) + "Content-Length: "
                + body.length() + "\r\n\r\n" + body;
    }

    static String chunk(String text) {
        return Integer.toHexString(text.length()) + "\r\n" + text + "\r\n";
    }

    static Script always(String reply) {
        return peer -> {
            while (true) {
                peer.answer(reply);
            }
        };
    }

    /** A proxy that leads every tunnel to one server, whatever name was asked for. */
    static Script tunnelTo(RawServer server) {
        return peer -> {
            peer.answer("HTTP/1.1 200 Connection established\r\n\r\n");
            try (Socket far = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
                inBackground(() -> far.getInputStream().transferTo(peer.socket.getOutputStream()));
                peer.in.transferTo(far.getOutputStream());
            }
        };
    }

    int port() {
        return listener.getLocalPort();
    }

    String url() {
        return "http://127.0.0.1:" + port() + "/mcp";
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : connections) {
            socket.close();
        }
    }

    private Object serve(Socket socket, Script script) throws Exception {
        try (socket) {
            script.run(new Peer(socket));
        } catch (IOException e) {
            hangUps.incrementAndGet();
        }
        return socket;
    }

    /** Each task ends when its socket is closed. */
    static void inBackground(Callable<?> task) {
        Thread thread = new Thread(new FutureTask<>(task));
        thread.setDaemon(true);
        thread.start();
    }

    final class Peer {
        final Socket socket;
        final InputStream in;

        Peer(Socket socket) throws IOException {
            this.socket = socket;
            in = new BufferedInputStream(socket.getInputStream());
        }

        String readHead() throws IOException {
            StringBuilder head = new StringBuilder();
            while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
                int next = in.read();
                if (next < 0) {
                    throw new EOFException();
                }
                head.append((char) next);
            }
            return head.toString();
        }

        String read() throws IOException {
            String head = readHead();
            Matcher length = LENGTH.matcher(head);
            String body = new String(in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0), UTF_8);
            requests.add(head + body);
            return body;
        }

        void write(String text) throws IOException {
            socket.getOutputStream().write(text.getBytes(UTF_8));
        }

        void answer(String reply) throws IOException {
            read();
            write(reply);
        }

        void awaitHangUp() throws IOException {
            in.transferTo(OutputStream.nullOutputStream());
            throw new EOFException();
        }
    }
}
