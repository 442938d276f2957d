package dev.sluice.server.http;

import dev.sluice.server.net.ByteBudget;
import io.netty.channel.Channel;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The replies that wait for one client to read them. They count against the byte budget, like any other buffer. */
final class Backlog {
    private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);
    private static final int SECONDS_WHEN_SHORT_OF_ROOM = 3;

    /** What Netty reports once a channel's output is shut, though the channel may still be open. */
    private static final long OUTPUT_SHUT = Long.MAX_VALUE;

    private final Channel channel;
    private final ByteBudget budget;
    private final Duration patience;
    private long charged;
    private int secondsUnread;

    Backlog(Channel channel, ByteBudget budget, Duration patience) {
        this.channel = channel;
        this.budget = budget;
        this.patience = patience;
    }

    /** The bytes exist already, so they are charged even past the budget, and it is new work that is refused. */
    void recount() {
        long reported = channel.bytesBeforeWritable();
        long waiting = reported == OUTPUT_SHUT ? 0 : reported;
        if (waiting != charged) {
            budget.overdraw(waiting - charged);
            charged = waiting;
        }
        if (waiting == 0) {
            secondsUnread = 0;
        }
    }

    boolean isEmpty() {
        return charged == 0;
    }

    /** To be asked once a second. */
    boolean isOverdue() {
        recount();
        if (isEmpty()) {
            return false;
        }
        boolean shortOfRoom = budget.used() > budget.capacity() / 2;
        boolean overdue = ++secondsUnread > (shortOfRoom ? SECONDS_WHEN_SHORT_OF_ROOM : patience.toSeconds());
        if (overdue) {
            LOG.info(
                    "Closing the connection from {}, which has left {} bytes unread ({})",
                    channel.remoteAddress(),
                    charged,
                    shortOfRoom ? "the buffers are over half full" : "bounds.unread_time");
        }
        return overdue;
    }
}
