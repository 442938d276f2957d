package dev.sluice.server.outbound;

import dev.sluice.server.net.MessageBuffer;
import dev.sluice.server.net.MessageBuffer.Status;
import io.netty.buffer.ByteBuf;
import java.util.function.Consumer;

/** Cuts a reply's body into messages. Whoever is handed a message must discard it. */
interface Body {
    /** Neither advances nor releases the bytes. */
    Status feed(ByteBuf bytes);

    /** The body ended cleanly. */
    Status end();

    /** Gives up the message in progress. */
    void discard();

    /** A body that is one message. */
    record Whole(MessageBuffer buffer, Consumer<MessageBuffer> messages) implements Body {
        @Override
        public Status feed(ByteBuf bytes) {
            return buffer.append(bytes);
        }

        @Override
        public Status end() {
            if (buffer.size() > 0) {
                messages.accept(buffer);
            }
            return Status.OK;
        }

        @Override
        public void discard() {
            buffer.discard();
        }
    }
}
