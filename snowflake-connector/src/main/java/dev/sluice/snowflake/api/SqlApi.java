package dev.sluice.snowflake.api;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.sluice.core.async.Futures;
import dev.sluice.core.config.Units;
import dev.sluice.core.connector.Rejection;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.JsonText;
import dev.sluice.core.json.ObjectText;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.json.Template;
import dev.sluice.core.registry.HeaderAuth;
import dev.sluice.core.upstream.Target;
import dev.sluice.core.upstream.Transport;
import dev.sluice.core.vault.Vault;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Runs Sluice's own short statements under a caller's credential, without blocking. They fail with
 * {@link SqlApiException}, or as {@link Vault#renew} does.
 */
public final class SqlApi {
    private static final URI PATH = URI.create("/api/v2/statements");
    private static final RawJson PARAMETERS =
            RawJson.trusted("{\"multi_statement_count\":\"1\",\"query_tag\":\"sluice\"}");
    private static final Template BINDING = new Template("{\"type\":\"TEXT\",\"value\":?}");
    private static final Pattern HANDLE = Pattern.compile("[0-9A-Za-z_-]{1,64}");

    /** Short enough that the caller's client is still waiting when Sluice gives up. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final long FIRST_POLL_MILLIS = 25;
    private static final long SLOWEST_POLL_MILLIS = 1_000;

    private final Transport transport;
    private final Vault vault;
    private final Outbound outbound;
    private final Executor outboundWork;

    /** The transport only posts, so the rare statement that has to be asked after goes through {@code outbound}. */
    public SqlApi(Transport transport, Vault vault, Outbound outbound, Executor outboundWork) {
        this.transport = transport;
        this.vault = vault;
        this.outbound = outbound;
        this.outboundWork = outboundWork;
    }

    /** The first partition of the result: an array of rows, each an array of strings and nulls. */
    public CompletableFuture<JsonNode> query(Target target, String sql, List<String> bindings) {
        return new Statement(target, sql, bindings).advance();
    }

    /** Stops one of the caller's own queries. False if it was not running. */
    public CompletableFuture<Boolean> cancel(Target target, String queryId) {
        if (!HANDLE.matcher(queryId).matches()) {
            return failedFuture(new SqlApiException("that is not the id of a query"));
        }
        return query(target, "SELECT SYSTEM$CANCEL_QUERY('" + queryId + "')", List.of())
                .thenApply(rows -> rows.path(0).path(0).asString("").contains("terminated"));
    }

    /** One statement, from its submission to its rows. One step touches it at a time. */
    private final class Statement {
        private final JsonText request;
        private final Duration patience;
        private final long startedAt = System.nanoTime();
        private Target target;
        private boolean renewed;
        private @Nullable String handle;
        private long pollMillis = FIRST_POLL_MILLIS;

        Statement(Target target, String sql, List<String> bindings) {
            this.target = target;
            this.patience = Collections.min(List.of(PATIENCE, target.max().callTime()));
            // A timeout of 0 would mean a week.
            ObjectText members = new ObjectText()
                    .put("statement", sql)
                    .put("timeout", Math.max(1, patience.toSeconds()))
                    .put("parameters", PARAMETERS);
            ObjectText bound = new ObjectText();
            for (int i = 0; i < bindings.size(); i++) {
                bound.put(Integer.toString(i + 1), BINDING.with(RawJson.of(bindings.get(i))));
            }
            this.request = bound.isEmpty() ? members : members.put("bindings", bound);
        }

        CompletableFuture<JsonNode> advance() {
            Duration left = patience.minusNanos(System.nanoTime() - startedAt);
            if (left.toMillis() <= 0) {
                return failedFuture(new SqlApiException("the SQL API took longer than " + Units.format(patience)));
            }
            return Futures.attempt(() -> handle == null ? submit(left) : poll(left))
                    .thenCompose(this::onReply);
        }

        private CompletableFuture<JsonNode> onReply(Reply reply) {
            if (reply.status() == 200 && reply.body().path("data").isArray()) {
                return completedFuture(reply.body().path("data"));
            }
            if (handle != null && (reply.status() == 202 || reply.status() == 429)) {
                return advance();
            }
            // The reply also gives a URL, but the credential goes to no address of its choosing.
            if (reply.status() == 202
                    && HANDLE.matcher(reply.text("statementHandle")).matches()) {
                handle = reply.text("statementHandle");
                return advance();
            }
            Rejection rejection = reply.rejection(target.credential());
            if (renewed
                    || !target.credential().renewable()
                    || !target.server().connector().isExpiry(rejection)) {
                throw new SqlApiException(rejection, reply.text("sqlState"));
            }
            renewed = true;
            return target.trace()
                    .during("refresh", vault.renew(target.caller(), target.server(), target.credential()))
                    .thenCompose(fresh -> {
                        target = target.with(fresh);
                        return advance();
                    });
        }

        private CompletableFuture<Reply> submit(Duration timeout) {
            var collector = new Reply.Collector();
            transport.post(
                    new Transport.Post(
                            target.server().url().resolve(PATH),
                            headers(),
                            request,
                            timeout,
                            target.max().upstreamMessage()),
                    collector);
            return collector.reply;
        }

        private CompletableFuture<Reply> poll(Duration timeout) {
            HttpRequest.Builder get = HttpRequest.newBuilder(
                            target.server().url().resolve(PATH + "/" + handle))
                    .timeout(timeout);
            headers().forEach(get::header);
            Executor later = CompletableFuture.delayedExecutor(pollMillis, TimeUnit.MILLISECONDS, Runnable::run);
            pollMillis = Math.min(SLOWEST_POLL_MILLIS, pollMillis * 2);
            // In two steps, so that a full pool fails the future instead of leaving it open.
            return CompletableFuture.supplyAsync(get::build, later).thenApplyAsync(this::fetch, outboundWork);
        }

        private Reply fetch(HttpRequest get) {
            try {
                HttpResponse<byte[]> response = outbound.send(get);
                return new Reply(response.statusCode(), Json.readOrMissing(response.body()));
            } catch (IOException e) {
                throw new SqlApiException("the SQL API gave no answer: " + e.getMessage());
            }
        }

        private Map<String, String> headers() {
            HeaderAuth header = target.credential().header();
            return header == null
                    ? Map.of("Accept", "application/json")
                    : Map.of(
                            "Accept",
                            "application/json",
                            header.name(),
                            header.value().reveal());
        }
    }
}
