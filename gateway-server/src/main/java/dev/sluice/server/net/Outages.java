package dev.sluice.server.net;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.config.Urls;
import dev.sluice.core.http.Outbound;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs why an origin cannot be reached: once for each cause, until that has been absent for a while. */
public final class Outages {
    private static final Logger LOG = LoggerFactory.getLogger(Outages.class);

    private final Cache<List<String>, Boolean> logged = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofMinutes(5))
            .maximumSize(10_000)
            .build();

    public void report(String origin, String cause) {
        if (logged.asMap().put(List.of(origin, cause), true) == null) {
            LOG.warn("{} cannot be reached: {}", origin, cause);
        }
    }

    /** Reports the failures of requests that have nobody else to log them. */
    public Outbound watching(Outbound outbound) {
        return request -> {
            try {
                return outbound.send(request);
            } catch (IOException e) {
                report(Urls.origin(request.uri()), String.valueOf(e.getMessage()));
                throw e;
            }
        };
    }
}
