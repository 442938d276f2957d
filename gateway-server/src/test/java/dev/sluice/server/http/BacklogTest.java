package dev.sluice.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.server.net.ByteBudget;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BacklogTest {
    private static final int PATIENCE = 5;
    private static final int MIB = 1 << 20;

    /** Writes nothing by itself: the test is the client that reads. */
    private final EmbeddedChannel channel = new EmbeddedChannel() {
        @Override
        protected void doWrite(ChannelOutboundBuffer queue) {}
    };

    private final ByteBudget budget = new ByteBudget(100 * MIB);
    private final Backlog backlog = new Backlog(channel, budget, Duration.ofSeconds(PATIENCE));

    @AfterEach
    void closingGivesEverythingBack() {
        channel.close().syncUninterruptibly();
        backlog.recount();
        assertThat(budget.used()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 8 * MIB})
    void aClientThatReadsNothingIsOverdueHoweverLittleWaits(int bytes) {
        reply(bytes);

        assertThat(secondsUntilOverdue(0)).isEqualTo(PATIENCE + 1);
    }

    @Test
    void soIsOneThatOnlyTrickles() {
        reply(8 * MIB);

        assertThat(secondsUntilOverdue(1 << 10)).isEqualTo(PATIENCE + 1);
    }

    @Test
    void oneThatReadsSteadilyIsNotEvenWhenRoomIsShort() {
        reply(60 * MIB);

        assertThat(secondsUntilOverdue(MIB)).isZero();
        assertThat(budget.used()).isGreaterThan(budget.capacity() / 2);
    }

    private void reply(int bytes) {
        var unused = channel.writeAndFlush(Unpooled.wrappedBuffer(new byte[bytes]));
        backlog.recount();
    }

    /** Zero if half a minute passes. */
    private int secondsUntilOverdue(int bytesPerSecond) {
        return IntStream.rangeClosed(1, 30)
                .filter(second -> {
                    channel.unsafe().outboundBuffer().removeBytes(bytesPerSecond);
                    return backlog.isOverdue();
                })
                .findFirst()
                .orElse(0);
    }
}
