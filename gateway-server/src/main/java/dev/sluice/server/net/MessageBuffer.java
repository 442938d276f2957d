package dev.sluice.server.net;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects a message into one exact array, under a size limit and the {@link ByteBudget}. For one thread at a time.
 *
 * <p>A message that comes in one piece is copied once, and no byte of any other is copied more than twice. A declared
 * length is believed only when a sixteenth of it has come, so claiming a large body costs its sender first; from there
 * on, bytes go straight to their final place.
 */
public final class MessageBuffer {
    private static final int CREDIT = 16;
    private static final int BLOCK_BYTES = 16 << 10;
    private static final byte[] EMPTY = {};

    public enum Status {
        OK,
        TOO_LARGE,
        OVER_BUDGET
    }

    private final ByteBudget budget;
    private final int limit;
    private final List<byte[]> fullBlocks = new ArrayList<>();
    private byte[] block = EMPTY;
    private int filled;
    private int size;
    private long declared;
    private long reserved;

    public MessageBuffer(ByteBudget budget, int limit) {
        this.budget = budget;
        this.limit = limit;
    }

    /** Announces the length, or with a negative number that it is unknown. Allocates and reserves nothing. */
    public Status expect(long length) {
        declared = length;
        return length > limit ? Status.TOO_LARGE : Status.OK;
    }

    /** Copies the readable bytes. The source is neither advanced nor released. */
    public Status append(ByteBuf source) {
        return append(source, source.readerIndex(), source.readableBytes());
    }

    /** Appends nothing unless the answer is {@link Status#OK}. */
    public Status append(ByteBuf source, int index, int length) {
        if (length > limit - size) {
            return Status.TOO_LARGE;
        }
        int room = block.length - filled;
        if (length <= room) {
            copy(source, index, length);
            return Status.OK;
        }
        long total = (long) size + length;
        if (total <= declared && declared <= Math.min(limit, total * CREDIT)) {
            if (!reserve(declared - reserved)) {
                return Status.OVER_BUDGET;
            }
            join((int) declared);
            copy(source, index, length);
            return Status.OK;
        }
        int blockBytes = Math.max(length - room, Math.min(Math.min(size, BLOCK_BYTES), limit - size - room));
        if (!reserve(blockBytes)) {
            return Status.OVER_BUDGET;
        }
        if (size > 0) {
            copy(source, index, room);
            fullBlocks.add(block);
        }
        block = new byte[blockBytes];
        filled = 0;
        copy(source, index + room, length - room);
        return Status.OK;
    }

    public int size() {
        return size;
    }

    /** What was appended. It counts against the budget until {@link #discard}. */
    public byte[] bytes() {
        if (!fullBlocks.isEmpty() || filled != block.length) {
            join(size);
        }
        return block;
    }

    /** Gives the budget back and makes room for another message. Harmless to repeat; arrays handed out stay valid. */
    public void discard() {
        if (reserved != 0) {
            budget.release(reserved);
        }
        fullBlocks.clear();
        block = EMPTY;
        filled = 0;
        size = 0;
        declared = 0;
        reserved = 0;
    }

    private boolean reserve(long bytes) {
        if (!budget.tryReserve(bytes)) {
            return false;
        }
        reserved += bytes;
        return true;
    }

    private void copy(ByteBuf source, int index, int length) {
        source.getBytes(index, block, filled, length);
        filled += length;
        size += length;
    }

    private void join(int capacity) {
        ByteBuffer whole = ByteBuffer.allocate(capacity);
        fullBlocks.forEach(whole::put);
        fullBlocks.clear();
        block = whole.put(block, 0, filled).array();
        filled = size;
    }
}
