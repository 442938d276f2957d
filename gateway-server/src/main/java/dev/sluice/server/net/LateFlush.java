package dev.sluice.server.net;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.flush.FlushConsolidationHandler;

/**
 * Puts off a channel's small writes until its loop has done the rest of its turn. Sluice's code and the kernel's then
 * each run for many calls in a row, and do not push each other out of the processor's caches for every one.
 */
public final class LateFlush extends FlushConsolidationHandler {
    public LateFlush() {
        super(DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES, /* consolidateWhenNoReadInProgress= */ true);
    }

    /** A large message goes at once, while its own bytes are in those caches. */
    @Override
    public void flush(ChannelHandlerContext context) throws Exception {
        if (context.channel().isWritable()) {
            super.flush(context);
        } else {
            context.flush();
        }
    }
}
