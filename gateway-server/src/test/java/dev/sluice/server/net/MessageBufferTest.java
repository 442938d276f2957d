package dev.sluice.server.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.server.net.MessageBuffer.Status;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MessageBufferTest {
    private final ByteBudget budget = new ByteBudget(1 << 20);

    @Test
    void anySplitGivesTheSameBytesWhateverLengthWasDeclared() {
        Random random = new Random(1);
        MessageBuffer buffer = new MessageBuffer(budget, 100_000);
        for (int round = 0; round < 500; round++) {
            byte[] message = new byte[round % 10 == 0 ? 100_000 : random.nextInt(100_000)];
            random.nextBytes(message);
            buffer.expect(List.of(-1, message.length, random.nextInt(100_000)).get(round % 3));
            int longestPiece = 2 << random.nextInt(17);
            for (int at = 0; at < message.length; ) {
                int length = Math.min(random.nextInt(longestPiece), message.length - at);
                if (buffer.append(Unpooled.wrappedBuffer(message), at, length) != Status.OK) {
                    throw new AssertionError("refused in round " + round);
                }
                at += length;
            }

            assertThat(Arrays.equals(buffer.bytes(), message))
                    .as("round %d", round)
                    .isTrue();
            assertThat(budget.used()).isBetween((long) message.length, 100_000L);
            buffer.discard();
            assertThat(budget.used()).isZero();
        }
    }

    @Test
    void aDeclaredLengthReservesNothingUntilItsBytesCome() {
        MessageBuffer buffer = new MessageBuffer(budget, 64 << 20);

        assertThat(buffer.expect(64 << 20)).isEqualTo(Status.OK);
        assertThat(buffer.append(bytes(100))).isEqualTo(Status.OK);
        assertThat(budget.used()).isEqualTo(100);
    }

    @Test
    void tooLargeIsToldFromOverBudget() {
        MessageBuffer small = new MessageBuffer(budget, 10);
        assertThat(small.expect(11)).isEqualTo(Status.TOO_LARGE);
        assertThat(small.append(bytes(10))).isEqualTo(Status.OK);
        assertThat(small.append(bytes(1))).isEqualTo(Status.TOO_LARGE);

        MessageBuffer large = new MessageBuffer(budget, 2 << 20);
        assertThat(large.append(bytes(1 << 20))).isEqualTo(Status.OVER_BUDGET);
        small.discard();
        small.discard();
        assertThat(budget.used()).isZero();
        assertThat(large.append(bytes(1 << 20))).isEqualTo(Status.OK);
    }

    private static ByteBuf bytes(int count) {
        return Unpooled.wrappedBuffer(new byte[count]);
    }
}
