package dev.sluice.distribution.faults;

import static dev.sluice.distribution.faults.Replica.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.identity.Scope;
import dev.sluice.distribution.clients.Program;
import dev.sluice.distribution.harness.Answer;
import dev.sluice.distribution.harness.FakeUpstream;
import dev.sluice.distribution.harness.McpClient;
import dev.sluice.sandbox.snowflake.SnowflakeSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults that take too long, or too much of the machine, for every build. Run by {@code benchmarks/faults}. */
class PressureProof {
    private static final int SLOW_CALLS = 5_000;
    private static final int WAVE = 250;

    private final FakeUpstream upstream = new FakeUpstream("echo", "drop", "slow", "large");
    private SnowflakeSandbox snowflake;
    private Path directory;
    private Replica replica;
    private Program process;
    private McpClient chat;

    @BeforeEach
    void start(@TempDir Path temporary) throws IOException {
        directory = temporary;
        snowflake = SnowflakeSandbox.start();
        replica = new Replica(directory, Replica.servers(snowflake, upstream));
        chat = replica.client("chat", replica.token(Replica.ANA, Scope.MCP));
        process = replica.launch(Footprint.SMALL_HEAP);
        assertThat(chat.call("echo", Map.of()).succeeded()).isTrue();
    }

    @AfterEach
    void stop() {
        replica.close();
        upstream.close();
        snowflake.close();
    }

    @Test
    void fiveThousandSlowCallsFitASmallHeap() throws Exception {
        Semaphore arrived = new Semaphore(0);
        Semaphore released = new Semaphore(0);
        upstream.on("slow", call -> {
            arrived.release();
            released.acquire();
            call.text(call.arguments().get("n").toString());
        });
        Footprint idle = Footprint.of(replica, directory);
        List<CompletableFuture<Answer>> answers = new ArrayList<>();
        while (answers.size() < SLOW_CALLS) {
            IntStream.range(0, WAVE).forEach(i -> answers.add(chat.callAsync("slow", Map.of("n", answers.size()))));
            assertThat(arrived.tryAcquire(WAVE, 1, TimeUnit.MINUTES))
                    .as("call %d", answers.size())
                    .isTrue();
        }
        Footprint busy = Footprint.of(replica, directory);
        assertThat(chat.call("echo", Map.of()).succeeded()).isTrue();
        assertThat(answers).noneMatch(CompletableFuture::isDone);

        released.release(SLOW_CALLS);

        IntStream.range(0, SLOW_CALLS)
                .forEach(n -> assertThat(answers.get(n).join().text()).isEqualTo(Integer.toString(n)));
        System.out.printf("FIGURE %d slow calls: %s; before them, %s%n", SLOW_CALLS, busy, idle);
    }

    @Test
    void clientsThatNeverReadCannotExhaustASmallHeap() throws Exception {
        String large = "x".repeat(8 << 20);
        upstream.on("large", call -> call.text(large));
        List<Wire> deaf = new ArrayList<>();
        try {
            while (deaf.size() < 60) {
                deaf.add(new Wire(replica).call(chat.token(), "large"));
                deaf.get(deaf.size() - 1).readThrough("HTTP/1.1 ");
            }
            eventually(
                    () -> assertThat(chat.call("large", Map.of()).succeeded()).isTrue());
            System.out.printf(
                    "FIGURE %d clients that never read 8 MiB: %s%n", deaf.size(), Footprint.of(replica, directory));
        } finally {
            for (Wire wire : deaf) {
                wire.close();
            }
        }
    }

    /** Under the limit on file size, the system fails SQLite's writes as it would on a full disk. */
    @Test
    void whileFilesCannotGrowCallsAreRefusedAndThenItRecovers() throws Exception {
        Footprint.run(directory, "prlimit", "--pid", replica.pid(), "--fsize=16384:");
        long start = System.nanoTime();

        assertThat(chat.call("echo", Map.of("full", true)).body()).containsAnyOf("did not run", "nothing ran");

        long refusedMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        eventually(() -> assertThat(replica.isReady()).isFalse());
        Footprint.run(directory, "prlimit", "--pid", replica.pid(), "--fsize=unlimited:");
        eventually(() -> assertThat(chat.call("echo", Map.of()).succeeded() && replica.isReady())
                .isTrue());
        assertThat(upstream.calls()).noneMatch(call -> call.arguments().has("full"));
        System.out.printf("FIGURE files that cannot grow: refused in %d ms%n", refusedMillis);
    }

    @Test
    void aSingleUseRefreshCutOffByAKillAsksForNewConsent() throws Exception {
        snowflake.setSingleUseRefreshTokens(true);
        replica.consent(chat.token(), snowflake);
        McpClient warehouse = replica.client("warehouse", chat.token());
        snowflake.beforeTokenReply(process::close);
        snowflake.expireAccessTokens();
        assertThatThrownBy(() -> warehouse.sql("select 1")).hasCauseInstanceOf(IOException.class);
        snowflake.beforeTokenReply(() -> {});
        replica.launch(Footprint.SMALL_HEAP);
        long start = System.nanoTime();

        Answer answer = warehouse.sql("select 2");

        assertThat(answer.body()).contains("/connect/warehouse");
        System.out.printf(
                "FIGURE refresh cut off: asked for consent after %d s%n",
                TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start));
        replica.consent(chat.token(), snowflake);
        assertThat(warehouse.sql("select 3").succeeded()).isTrue();
    }
}
