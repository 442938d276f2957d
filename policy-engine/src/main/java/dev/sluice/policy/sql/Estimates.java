package dev.sluice.policy.sql;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.core.async.Futures;
import dev.sluice.core.async.Memo;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.connector.Login;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.registry.Server;
import dev.sluice.core.registry.UpstreamAuth;
import dev.sluice.core.sql.Estimate;
import dev.sluice.core.sql.Estimator;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.TableName;
import dev.sluice.core.sql.UnknownCostException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Finds a query's estimate, and remembers it briefly for the same user and login. A failure is remembered for its own request alone. */
final class Estimates {
    static final Estimate NOTHING = new Estimate(0, 0, 0, Set.of(), false, false);

    private static final Duration FRESH_FOR = Duration.ofMinutes(1);
    private static final String CATALOG = "INFORMATION_SCHEMA";

    /** Rows that are made up cost time, though they come from no table. */
    private static final Pattern MENTIONS_GENERATOR = Pattern.compile("\\bGENERATOR\\b", Pattern.CASE_INSENSITIVE);

    /** Retries come within seconds. Under load, more entries would only be copied by each young collection. */
    private final Memo<Key, Known> known = new Memo<>(1_000);

    /** By the request's very arguments. If any setting changed during a slow failure, it is at once decided again. */
    private final Cache<RawJson, UnknownCostException> failures;

    private final SqlStage guard;
    private final Estimator estimator;
    private final Revisions revisions;
    private final InstantSource clock;

    private record Key(String userId, String server, URI url, Login login, String statementDigest) {}

    /** A server's shared credential has no login to tell it by, so the settings that gave it are kept. */
    private record Known(Estimate estimate, UpstreamAuth auth, Instant until) {}

    Estimates(SqlStage guard, Estimator estimator, Revisions revisions, InstantSource clock) {
        this.revisions = revisions;
        this.guard = guard;
        this.estimator = estimator;
        this.clock = clock;
        this.failures = Caffeine.newBuilder()
                .weakKeys()
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .expireAfterWrite(Duration.ofSeconds(1))
                .executor(Runnable::run)
                .build();
    }

    CompletableFuture<Estimate> of(ToolCall call, SqlFacts query) {
        Server server = call.server();
        return known.get(
                        new Key(
                                call.user().id(),
                                server.name(),
                                server.url(),
                                call.login(),
                                Digests.sha256(query.text())),
                        found -> clock.instant().isBefore(found.until) && found.auth.equals(server.auth()),
                        () -> readsCatalogAlone(query)
                                .thenCompose(free -> free ? completedFuture(NOTHING) : ask(call, query))
                                .thenApply(estimate -> new Known(
                                        estimate, server.auth(), clock.instant().plus(FRESH_FOR))))
                .thenApply(Known::estimate);
    }

    /** The call was decided from caches so far, and a credential that has since been revoked must not be used. */
    private CompletableFuture<Estimate> ask(ToolCall call, SqlFacts query) {
        UnknownCostException earlier = failures.getIfPresent(call.arguments());
        if (earlier != null) {
            return failedFuture(earlier);
        }
        return Futures.recover(
                revisions
                        .confirm(call.visit().revision())
                        .thenCompose(current -> estimator.estimate(call.target(), query)),
                UnknownCostException.class,
                failure -> {
                    failures.put(call.arguments(), failure);
                    return failedFuture(failure);
                });
    }

    CompletableFuture<Boolean> readsCatalogAlone(SqlFacts query) {
        if (!query.text().toUpperCase(Locale.ROOT).contains(CATALOG)
                || MENTIONS_GENERATOR.matcher(query.text()).find()) {
            return completedFuture(false);
        }
        return guard.structure(query)
                .thenApply(structure -> structure.opaque() == null
                        && !structure.tables().isEmpty()
                        && structure.tables().stream().allMatch(Estimates::isInCatalog));
    }

    private static boolean isInCatalog(TableName table) {
        List<String> parts = table.parts();
        return parts.size() > 1 && parts.get(parts.size() - 2).equals(CATALOG);
    }
}
