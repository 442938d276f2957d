package dev.sluice.core.json;

import java.nio.ByteBuffer;

/** JSON in UTF-8, ready to be written. Composing texts copies nothing until they reach their sink. */
public interface JsonText {
    int length();

    void writeTo(Sink sink);

    default byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(length());
        writeTo(bytes::put);
        return bytes.array();
    }

    @FunctionalInterface
    interface Sink {
        void write(byte[] bytes, int offset, int length);
    }
}
