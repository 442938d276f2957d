package dev.sluice.server.outbound;

import static java.util.Objects.requireNonNull;

import dev.sluice.server.net.ByteBudget;
import dev.sluice.server.net.MessageBuffer;
import dev.sluice.server.net.MessageBuffer.Status;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads server-sent events as the HTML standard says (9.2.6), however the bytes are split, and passes on the data of
 * those of type {@code message}. Unlike a browser, it keeps a last event that lacks its blank line.
 *
 * <p>No line is buffered: data goes straight into its message, and the other lines are only counted, so that they too
 * have a bound.
 */
final class EventStream implements Body {
    private static final ByteBuf LINE_FEED = Unpooled.wrappedBuffer(new byte[] {'\n'});
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    /** Enough to tell "data", "event" and "message" from any longer word. */
    private static final int WORD_LENGTH = 8;
    /** So that a small limit on data still leaves room for an event's id and type. */
    private static final int LEAST_OVERHEAD = 4096;

    private static final long EACH_BYTE = 0x0101010101010101L;

    private enum Field {
        UNNAMED,
        DATA,
        EVENT,
        OTHER
    }

    private final ByteBudget budget;
    private final int limit;
    private final Consumer<MessageBuffer> messages;
    private final StringBuilder name = new StringBuilder(WORD_LENGTH);
    private final StringBuilder type = new StringBuilder(WORD_LENGTH);
    private @Nullable MessageBuffer data;
    private Field field = Field.UNNAMED;
    private Status status = Status.OK;
    private long overhead;
    private boolean atStart = true;
    private boolean afterColon;
    private boolean afterCarriageReturn;

    EventStream(ByteBudget budget, int limit, Consumer<MessageBuffer> messages) {
        this.budget = budget;
        this.limit = limit;
        this.messages = messages;
    }

    @Override
    public Status feed(ByteBuf bytes) {
        int at = bytes.readerIndex();
        int end = bytes.writerIndex();
        while (at < end && status == Status.OK) {
            if (afterCarriageReturn) {
                afterCarriageReturn = false;
                at += bytes.getByte(at) == '\n' ? 1 : 0;
                continue;
            }
            int lineEnd = lineEnd(bytes, at, end);
            readLinePart(bytes, at, lineEnd);
            if (lineEnd < end) {
                afterCarriageReturn = bytes.getByte(lineEnd) == '\r';
                endLine();
            }
            at = lineEnd + 1;
        }
        return status;
    }

    @Override
    public Status end() {
        endLine();
        dispatch();
        return status;
    }

    @Override
    public void discard() {
        if (data != null) {
            data.discard();
            data = null;
        }
    }

    /** One pass for both CR and LF, eight bytes at a time: a large result is a single line. */
    private static int lineEnd(ByteBuf bytes, int from, int to) {
        int at = from;
        while (true) {
            while (at <= to - Long.BYTES && !mayBreakLine(bytes.getLongLE(at))) {
                at += Long.BYTES;
            }
            if (at == to || bytes.getByte(at) == '\n' || bytes.getByte(at) == '\r') {
                return at;
            }
            at++;
        }
    }

    /** Whether any of the bytes is CR or below, which makes the subtraction set a high bit that was clear. */
    private static boolean mayBreakLine(long eightBytes) {
        return ((eightBytes - EACH_BYTE * ('\r' + 1)) & ~eightBytes & (EACH_BYTE << 7)) != 0;
    }

    private void readLinePart(ByteBuf bytes, int from, int to) {
        int at = from;
        while (field == Field.UNNAMED && at < to) {
            readName((char) bytes.getUnsignedByte(at++));
        }
        if (afterColon && at < to) {
            afterColon = false;
            at += bytes.getByte(at) == ' ' ? 1 : 0;
        }
        if (field == Field.DATA) {
            note(requireNonNull(data).append(bytes, at, to - at));
            return;
        }
        countOverhead(to - at);
        while (field == Field.EVENT && at < to && type.length() < WORD_LENGTH) {
            type.append((char) bytes.getUnsignedByte(at++));
        }
    }

    private void readName(char next) {
        if (next == ':') {
            afterColon = true;
            beginField();
        } else if (name.append(next).length() == WORD_LENGTH) {
            field = Field.OTHER;
        } else if (atStart && BYTE_ORDER_MARK.contentEquals(name)) {
            atStart = false;
            name.setLength(0);
        }
    }

    private void beginField() {
        if ("data".contentEquals(name)) {
            field = Field.DATA;
            if (data == null) {
                data = new MessageBuffer(budget, limit);
            } else {
                note(data.append(LINE_FEED));
            }
        } else if ("event".contentEquals(name)) {
            field = Field.EVENT;
            type.setLength(0);
        } else {
            field = Field.OTHER;
        }
    }

    private void endLine() {
        if (field == Field.UNNAMED && name.isEmpty()) {
            dispatch();
        } else if (field == Field.UNNAMED) {
            beginField();
        }
        if (field != Field.DATA) {
            countOverhead(name.length() + 1);
        }
        field = Field.UNNAMED;
        name.setLength(0);
        atStart = false;
        afterColon = false;
    }

    private void dispatch() {
        MessageBuffer message = data;
        if (status == Status.OK
                && message != null
                && message.size() > 0
                && (type.isEmpty() || "message".contentEquals(type))) {
            data = null;
            messages.accept(message);
        }
        discard();
        type.setLength(0);
        overhead = 0;
    }

    private void countOverhead(int bytes) {
        overhead += bytes;
        if (overhead > Math.max(limit, LEAST_OVERHEAD)) {
            note(Status.TOO_LARGE);
        }
    }

    private void note(Status outcome) {
        if (status == Status.OK) {
            status = outcome;
        }
    }
}
