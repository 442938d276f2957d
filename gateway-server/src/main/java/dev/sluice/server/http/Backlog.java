package dev.sluice.server.http;

import dev.sluice.server.net.ByteBudget;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundBuffer;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The replies that wait for one client to read them. They count against the byte budget, like any other buffer. */
final class Backlog {
    private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);
    private static final int SECONDS_WHEN_SHORT_OF_ROOM = 3;

    /** A client that has taken this much more is reading, however large the reply. */
    private static final int PROGRESS_BYTES = 256 << 10;

    private final Channel channel;
    private final ByteBudget budget;
    private final Duration patience;
    private long charged;
    private long mostUnsent;
    private int secondsUnread;

    Backlog(Channel channel, ByteBudget budget, Duration patience) {
        this.channel = channel;
        this.budget = budget;
        this.patience = patience;
    }

    /** The bytes exist already, so they are charged even past the budget, and it is new work that is refused. */
    void recount() {
        long waiting = channel.isWritable() || isEmpty() ? 0 : channel.bytesBeforeWritable();
        if (waiting != charged) {
            budget.overdraw(waiting - charged);
            charged = waiting;
            if (waiting == 0) {
                onProgress(0);
            }
        }
    }

    /** Also once the output is shut, when Netty calls the channel unwritable by {@link Long#MAX_VALUE} bytes. */
    boolean isEmpty() {
        return unsent() == 0;
    }

    /** To be asked once a second. */
    boolean isOverdue() {
        recount();
        long unsent = unsent();
        mostUnsent = Math.max(mostUnsent, unsent);
        if (unsent == 0 || mostUnsent - unsent >= PROGRESS_BYTES) {
            onProgress(unsent);
            return false;
        }
        boolean shortOfRoom = charged > 0 && budget.used() > budget.capacity() / 2;
        boolean overdue = ++secondsUnread > (shortOfRoom ? SECONDS_WHEN_SHORT_OF_ROOM : patience.toSeconds());
        if (overdue) {
            LOG.info(
                    "Closing the connection from {}, which has left {} bytes unread ({})",
                    channel.remoteAddress(),
                    unsent,
                    shortOfRoom ? "the buffers are over half full" : "bounds.unread_time");
        }
        return overdue;
    }

    private void onProgress(long unsent) {
        mostUnsent = unsent;
        secondsUnread = 0;
    }

    /** Netty's own count stands still while one large buffer is being written. */
    private long unsent() {
        ChannelOutboundBuffer queue = channel.unsafe().outboundBuffer();
        return queue == null ? 0 : queue.totalPendingWriteBytes() - queue.currentProgress();
    }
}
