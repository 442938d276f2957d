package dev.sluice.server.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.upstream.Transport;
import dev.sluice.core.upstream.Transport.Failure;
import dev.sluice.core.upstream.Transport.Head;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** A receiver that remembers. */
class Heard implements Transport.Receiver {
    final List<String> messages = new CopyOnWriteArrayList<>();
    final CompletableFuture<Optional<Failure>> ending = new CompletableFuture<>();
    volatile Head head;

    @Override
    public void onHead(Head head) {
        this.head = head;
    }

    @Override
    public void onMessage(byte[] message) {
        messages.add(new String(message, UTF_8));
    }

    @Override
    public void onEnd() {
        ending.complete(Optional.empty());
    }

    @Override
    public void onFailure(Failure failure) {
        ending.complete(Optional.of(failure));
    }

    /** The messages, once the reply has ended cleanly. */
    List<String> all() {
        assertThat(awaitEnding()).isEmpty();
        return messages;
    }

    Failure failure() {
        return awaitEnding()
                .orElseThrow(() -> new AssertionError("It ended cleanly, with " + messages.size() + " messages"));
    }

    private Optional<Failure> awaitEnding() {
        return ending.orTimeout(30, TimeUnit.SECONDS).join();
    }
}
