package dev.sluice.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.store.database.StoreLocation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A TCP relay in front of a local PostgreSQL, which can fail as a network does. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final URI target;

    private volatile boolean down;
    private volatile boolean silent;
    private volatile boolean cutAtCommit;

    Relay(String url) throws IOException {
        this.target = URI.create(url);
        background(this::accept);
    }

    StoreLocation location() {
        return StoreLocation.postgres(target.toString().replace(":" + target.getPort(), ":" + listener.getLocalPort()));
    }

    void goDown() throws IOException {
        down = true;
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    void goSilent() {
        silent = true;
    }

    /** The next COMMIT reaches the server, but its answer never comes back. */
    void cutAtCommit() {
        cutAtCommit = true;
    }

    void comeBack() {
        silent = false;
        down = false;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        goDown();
        threads.shutdown();
    }

    private void accept() throws IOException {
        while (true) {
            Socket client = listener.accept();
            if (down) {
                client.close();
                continue;
            }
            Socket server = new Socket(target.getHost(), target.getPort());
            sockets.addAll(List.of(client, server));
            background(() -> copy(client, server));
            background(() -> copy(server, client));
        }
    }

    private void copy(Socket from, Socket to) throws IOException {
        try (from;
                to) {
            byte[] buffer = new byte[65536];
            for (int length = from.getInputStream().read(buffer);
                    length > 0;
                    length = from.getInputStream().read(buffer)) {
                if (cutAtCommit && new String(buffer, 0, length, ISO_8859_1).contains("COMMIT")) {
                    cutAtCommit = false;
                    from.close();
                }
                if (!silent) {
                    to.getOutputStream().write(buffer, 0, length);
                }
            }
        }
    }

    private interface Task {
        void run() throws IOException;
    }

    private void background(Task task) {
        threads.execute(() -> {
            try {
                task.run();
            } catch (IOException expected) {
                // A socket was closed, which is how each task ends.
            }
        });
    }
}
