package dev.sluice.distribution.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;

/** A connection on which a test writes HTTP by hand, and reads only when it chooses to. */
final class Wire implements AutoCloseable {
    private final Socket socket = new Socket();

    Wire(Replica replica) throws IOException {
        socket.setReceiveBufferSize(8 << 10);
        socket.setSoTimeout(60_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), replica.port()));
    }

    static String head(String token, int length) {
        return "POST /mcp/chat HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n%sContent-Length: %d\r\n\r\n"
                .formatted(token == null ? "" : "Authorization: Bearer " + token + "\r\n", length);
    }

    Wire send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return this;
    }

    Wire call(String token, String tool) throws IOException {
        String body =
                "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"%s\"}}".formatted(tool);
        return send(head(token, body.length()) + body);
    }

    String readThrough(String end) throws IOException {
        StringBuilder text = new StringBuilder();
        while (!text.toString().endsWith(end)) {
            int next = socket.getInputStream().read();
            assertThat(next).as("more after %s", text).isNotNegative();
            text.append((char) next);
        }
        return text.toString();
    }

    String readToEnd() throws IOException {
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
