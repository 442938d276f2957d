package dev.sluice.core.notice;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells an administrator whether a channel works. Both methods block. */
public interface ChannelChecks {
    /** The error is null if the latest attempt succeeded, or if there was none. */
    record Status(
            int pending,
            @Nullable Instant lastAttemptAt,
            @Nullable String lastError) {}

    /** The error names the cause and holds no secret. */
    record TestResult(boolean delivered, @Nullable String error) {}

    /** Sends at once, and once. Empty if there is no such channel. */
    Optional<TestResult> sendTest(String channel);

    /** Of every configured channel, by name. */
    Map<String, Status> statuses();
}
