package dev.sluice.server.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.EventLoop;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventLoopsTest {
    @Test
    void aLoopStaysOnItselfAndOtherThreadsTakeTurns() throws Exception {
        try (EventLoops loops = new EventLoops(2)) {
            EventLoop first = loops.current();

            assertThat((Object) loops.current()).isNotSameAs(first);
            assertThat(first.submit(() -> List.of(loops.current(), loops.current()))
                            .get())
                    .containsExactly(first, first);
        }
    }
}
