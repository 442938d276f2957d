package dev.sluice.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InboxTest {
    @Test
    void anOutageDoesNotGrowTheQueueWithEachTry() throws InterruptedException {
        Inbox inbox = new Inbox();
        for (int tries = 0; tries < 3; tries++) {
            fill(inbox);
            List<Job> stuck = inbox.take();
            fill(inbox);
            inbox.keep(stuck);
            inbox.requestPoll();
        }
        assertThat(inbox.take()).hasSize(Inbox.CAPACITY);
    }

    private static void fill(Inbox inbox) {
        IntStream.rangeClosed(0, Inbox.CAPACITY).forEach(id -> inbox.offer(new Job.Repeat(id), Runnable::run));
    }
}
