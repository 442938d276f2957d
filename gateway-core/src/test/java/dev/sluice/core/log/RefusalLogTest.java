package dev.sluice.core.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.connector.Login;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalLogTest {
    private final List<CallEntry> rows = new ArrayList<>();
    private final List<Long> repeats = new ArrayList<>();
    private Instant now = Instant.EPOCH;

    private final RefusalLog log = new RefusalLog(
            new Ledger() {
                @Override
                public CompletableFuture<Long> admit(CallEntry entry, long revision, List<Claim> claims) {
                    throw new AssertionError("A refusal is never admitted");
                }

                @Override
                public void settle(Settlement settlement, List<Claim> claims) {
                    throw new AssertionError("A refusal is never settled");
                }

                @Override
                public long refuse(CallEntry entry, CallEnding ending) {
                    rows.add(entry);
                    return rows.size();
                }

                @Override
                public void repeat(long id) {
                    repeats.add(id);
                }
            },
            () -> now);

    @Test
    void aRepeatIsCountedInItsFirstRowUntilTheWindowEnds() {
        refuse("ana", "tool", "{}");
        refuse("ana", "other", "{}");
        refuse("ana", "tool", "{}");
        now = now.plus(RefusalLog.WINDOW);
        refuse("ana", "tool", "{}");

        assertThat(rows).extracting(CallEntry::tool).containsExactly("tool", "other", "tool");
        assertThat(repeats).containsExactly(1L);
    }

    @Test
    void anotherCauseGetsARowOfItsOwn() {
        refuse("ana", "tool", "{}");
        log.record(rows.get(0), new CallEnding(Outcome.POLICY, "The checker is down.", Duration.ZERO, null));

        assertThat(rows).hasSize(2);
    }

    @Test
    void oneCallersFloodSharesARowAndCostsOthersNothing() {
        IntStream.range(0, 1_000).forEach(i -> refuse("ana", "tool" + i, "{}"));
        refuse("ben", "his", "{}");

        assertThat(rows.stream().skip(RefusalLog.ROWS_PER_WINDOW).map(CallEntry::tool))
                .containsExactly("*", "his");
        assertThat(rows.size() + repeats.size()).isEqualTo(1_001);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "x"})
    void longArgumentsAreCutToAJsonStringBetweenCharacters(String shift) {
        refuse("ana", "tool", "{\"a\":\"" + shift + "😀".repeat(5_000) + "\"}");

        assertThat(Json.MAPPER.readTree(rows.get(0).arguments()).stringValue())
                .hasSizeLessThanOrEqualTo(RefusalLog.MAX_ARGUMENTS + 1)
                .endsWith("😀…");
    }

    private void refuse(String caller, String tool, String arguments) {
        log.record(
                new CallEntry(
                        new User(caller, caller), List.of(), "token", null, "server", tool, arguments, Login.UNKNOWN),
                new CallEnding(Outcome.UNKNOWN_TOOL, null, Duration.ZERO, null));
    }
}
