package dev.sluice.server.telemetry;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Left alone, the OpenTelemetry SDK prints a stack trace for each failed export, outside Sluice's log and its format. */
final class SdkLog extends Handler {
    private static final Logger LOG = LoggerFactory.getLogger(SdkLog.class);
    /** Held, because a logger that nobody refers to forgets its handlers. */
    private static final java.util.logging.Logger SDK = java.util.logging.Logger.getLogger("io.opentelemetry");

    private final Cache<String, Boolean> recent = Caffeine.newBuilder()
            .maximumSize(100)
            .expireAfterWrite(Duration.ofMinutes(5))
            .build();

    static synchronized void install() {
        if (SDK.getUseParentHandlers()) {
            SDK.setUseParentHandlers(false);
            SDK.setLevel(Level.WARNING);
            SDK.addHandler(new SdkLog());
        }
    }

    @Override
    public void publish(LogRecord record) {
        String cause = record.getThrown() == null ? "" : " (" + record.getThrown() + ")";
        String line = new SimpleFormatter().formatMessage(record) + cause;
        if (recent.asMap().putIfAbsent(line.replaceAll("[0-9]+", ""), true) == null) {
            LOG.warn("OpenTelemetry: {}", line);
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
