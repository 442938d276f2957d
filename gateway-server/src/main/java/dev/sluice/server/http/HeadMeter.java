package dev.sluice.server.http;

import dev.sluice.server.net.ByteBudget;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** Sits before the decoder, which says nothing until a request's head is whole, and charges for large unfinished ones. */
final class HeadMeter extends ChannelInboundHandlerAdapter {
    private static final int FREE_BYTES = 4 << 10;

    private final ByteBudget budget;
    private boolean counting = true;
    private long seen;
    private long charged;

    HeadMeter(ByteBudget budget) {
        this.budget = budget;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (counting) {
            seen = Math.min(seen + ((ByteBuf) message).readableBytes(), Listener.MAX_HEADER_BYTES);
        }
        context.fireChannelRead(message);
    }

    boolean hasBegun() {
        return seen > 0;
    }

    void onHead() {
        counting = false;
    }

    /** For a request that is still incomplete after a read. False if there is no room for its head. */
    boolean charge() {
        if (seen <= FREE_BYTES || seen == charged) {
            return true;
        }
        if (!budget.tryReserve(seen - charged)) {
            return false;
        }
        charged = seen;
        return true;
    }

    /** The budget is the strangers', so it must not hold up a sender who is known. */
    void waive() {
        if (charged != 0) {
            budget.release(charged);
        }
        seen = 0;
        charged = 0;
    }

    void reset() {
        waive();
        counting = true;
    }
}
