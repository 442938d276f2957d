package dev.sluice.distribution.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.distribution.harness.Answer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A few clients that make numbered calls until they are closed, or for a quarter of an hour. None retries. */
final class Traffic implements AutoCloseable {
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    final Set<Integer> succeeded = ConcurrentHashMap.newKeySet();
    final Map<Integer, String> failed = new ConcurrentHashMap<>();
    private final List<Thread> clients;
    private volatile Instant endsAt = Instant.now().plus(Duration.ofMinutes(15));

    Traffic(int count, Duration pause, IntFunction<Answer> call) {
        clients = Stream.generate(() -> new Thread(() -> {
                    while (Instant.now().isBefore(endsAt)) {
                        make(NUMBERS.incrementAndGet(), call);
                        LockSupport.parkNanos(pause.toNanos());
                    }
                }))
                .limit(count)
                .toList();
        clients.forEach(Thread::start);
    }

    void awaitSuccesses(int more) {
        int goal = succeeded.size() + more;
        Replica.eventually(() -> assertThat(succeeded.size())
                .as("successes, beside %s", failed.values().stream().limit(3).toList())
                .isGreaterThanOrEqualTo(goal));
    }

    @Override
    public void close() throws InterruptedException {
        endsAt = Instant.MIN;
        for (Thread client : clients) {
            client.join();
        }
    }

    private void make(int number, IntFunction<Answer> call) {
        try {
            Answer answer = call.apply(number);
            if (answer.succeeded()) {
                succeeded.add(number);
            } else {
                failed.put(number, answer.body());
            }
        } catch (RuntimeException e) {
            failed.put(number, e.toString());
        }
    }
}
