package dev.sluice.core.upstream;

import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.RawJson;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** HTTP on the call path. It never blocks, never follows a redirect and never sends a request twice. */
public interface Transport {
    /** May be called on any thread. On an event loop, the whole transfer stays on that loop. */
    Transfer post(Post post, Receiver receiver);

    /**
     * One JSON-RPC message for a server or, with {@link #NO_BODY}, a GET for its stream.
     *
     * @param headers besides {@code Host}, {@code User-Agent} and those that describe the body; {@code Accept} defaults to JSON and events
     * @param timeout for the whole transfer, connecting included
     */
    record Post(URI url, Map<String, String> headers, JsonText body, Duration timeout, int maxMessageBytes) {
        public static final JsonText NO_BODY = RawJson.trusted("");

        @Override
        public String toString() {
            return "POST " + url.getHost();
        }
    }

    /** Headers are looked up by name, without regard to case. */
    record Head(int status, Function<String, @Nullable String> header) {}

    /**
     * Hears one head, any number of messages and then an end; or a failure at any point. Calls come one at a time, in
     * order, and never from within {@link #post}. None follows {@link Transfer#finish} or {@link Transfer#abort}.
     */
    interface Receiver {
        void onHead(Head head);

        /** The data of one event, if a 2xx reply is an event stream; otherwise the whole body. Never empty. */
        void onMessage(byte[] message);

        void onEnd();

        void onFailure(Failure failure);
    }

    /** May be used on any thread, and after the transfer is over. */
    interface Transfer {
        /** Stops reading, so that a slow client slows the upstream instead of filling memory. */
        void pause();

        void resume();

        /** No more is wanted. The connection is reused if the reply ends soon, and closed if it does not. */
        void finish();

        /** Closes the connection. */
        void abort();
    }

    /**
     * Why a transfer stopped short.
     *
     * @param sent false only if no byte of the request was handed to a socket
     * @param detail a clause that is safe to show a caller: "the connection was refused"
     */
    record Failure(Kind kind, boolean sent, String detail) {
        public enum Kind {
            /** Name resolution, connecting, the proxy, TLS, or a connection that broke or did not speak HTTP. */
            NETWORK,
            TIMEOUT,
            /** A message was over {@link Post#maxMessageBytes}. */
            TOO_LARGE,
            /** Sluice has no room left to buffer the reply. */
            OVERLOADED
        }
    }
}
