package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.account.Administration;
import dev.sluice.sandbox.account.Session;
import dev.sluice.sandbox.http.Bounded;
import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Faults;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.warehouse.Queries;
import dev.sluice.sandbox.warehouse.Query;
import dev.sluice.sandbox.warehouse.Rows;
import dev.sluice.sandbox.warehouse.SqlFailure;
import dev.sluice.sandbox.warehouse.Warehouse;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The SQL API: submit a statement, ask after it, cancel it. */
final class StatementsEndpoint {
    static final String PATH = "/api/v2/statements";
    private static final Pattern HANDLE = Pattern.compile(PATH + "/([^/]+)(/cancel)?");
    private static final int SYNCHRONOUS_SECONDS = 45;
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS[ Z]");

    final Faults<McpFault> faults = new Faults<>();

    private final Map<String, Future<Rows>> results = Bounded.map();
    private final Authenticator authenticator;
    private final Queries queries;
    private final Administration administration;
    private final ExecutorService threads;
    private final Set<Quirk> quirks;

    StatementsEndpoint(
            Authenticator authenticator,
            Queries queries,
            Administration administration,
            ExecutorService threads,
            Set<Quirk> quirks) {
        this.administration = administration;
        this.authenticator = authenticator;
        this.queries = queries;
        this.threads = threads;
        this.quirks = quirks;
    }

    void handle(Exchange exchange) throws IOException {
        try {
            McpFault fault = faults.next();
            if (fault == null) {
                serve(exchange, authenticator.authenticate(exchange));
            } else if (fault == McpFault.UNAVAILABLE) {
                exchange.sendUnavailable();
            } else if (fault == McpFault.CUT_OFF) {
                throw new IOException("Cut off as staged");
            } else {
                throw fault.refusal(quirks);
            }
        } catch (JacksonException malformed) {
            exchange.send(400, McpFault.BAD_PAYLOAD.refusal(quirks).body());
        } catch (Refusal refusal) {
            exchange.send(refusal.status, refusal.body());
        }
    }

    private void serve(Exchange exchange, Caller caller) throws IOException {
        Matcher handle = HANDLE.matcher(exchange.path());
        boolean polls = handle.matches() && handle.group(2) == null;
        if (!exchange.method().equals(polls ? "GET" : "POST")) {
            exchange.send(405);
        } else if (exchange.path().equals(PATH)) {
            submit(exchange, caller);
        } else if (handle.matches()) {
            Query query = queries.find(caller.user(), handle.group(1))
                    .filter(found -> !polls || results.containsKey(found.id()))
                    .orElseThrow(() -> new Refusal(422, "000709", "Statement " + handle.group(1) + " not found"));
            if (polls) {
                answer(exchange, query, 0);
            } else {
                query.cancel();
                exchange.send(
                        200, status(query, "000604", "SQL execution canceled").put("sqlState", "57014"));
            }
        } else {
            exchange.send(404);
        }
    }

    private void submit(Exchange exchange, Caller caller) throws IOException {
        JsonNode request = Json.parse(exchange.body());
        String sql = Json.text(request, "statement");
        if (sql.isEmpty()) {
            throw McpFault.BAD_PAYLOAD.refusal(quirks);
        }
        JsonNode bindings = request.path("bindings");
        List<String> values = IntStream.rangeClosed(1, bindings.size())
                .mapToObj(position -> Json.text(bindings.path(String.valueOf(position)), "value"))
                .toList();
        Query query = queries.begin(caller.user(), caller.role(), Query.Via.SQL_API, sql);
        results.put(
                query.id(),
                threads.submit(() -> Administration.isListing(sql)
                        ? queries.answer(
                                query, () -> administration.run(new Session(caller.user(), caller.roleName()), sql))
                        : queries.run(query, Warehouse.Access.WRITE, values)));
        if (quirks.contains(Quirk.SQL_API_ALWAYS_ASYNC)
                || "true".equals(exchange.query().get("async"))) {
            sendRunning(exchange, query);
        } else {
            answer(exchange, query, SYNCHRONOUS_SECONDS);
        }
    }

    private void answer(Exchange exchange, Query query, int waitSeconds) throws IOException {
        try {
            Rows rows = Objects.requireNonNull(results.get(query.id())).get(waitSeconds, TimeUnit.SECONDS);
            exchange.send(200, resultSet(query, rows));
        } catch (TimeoutException running) {
            sendRunning(exchange, query);
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof SqlFailure failure)) {
                throw new IOException("The statement broke", e);
            }
            boolean cancelled = query.status() == Query.Status.CANCELLED;
            String code = cancelled ? "000604" : failure.isCompilation() ? "001003" : "100038";
            String state = cancelled ? "57014" : failure.isCompilation() ? "42000" : "22018";
            exchange.send(422, status(query, code, failure.getMessage()).put("sqlState", state));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("The sandbox is closing", e);
        }
    }

    private static void sendRunning(Exchange exchange, Query query) throws IOException {
        exchange.send(202, status(query, "333334", "Asynchronous execution in progress."));
    }

    private static ObjectNode status(Query query, String code, @Nullable String message) {
        return Json.object("code", code, "message", message)
                .put("statementHandle", query.id())
                .put("statementStatusUrl", PATH + "/" + query.id());
    }

    private static ObjectNode resultSet(Query query, Rows rows) {
        ObjectNode reply = status(query, "090001", "Statement executed successfully.")
                .put("sqlState", "00000")
                .put("createdOn", query.startedAt().toEpochMilli());
        reply.set(
                "resultSetMetaData",
                Json.object("numRows", rows.data().size(), "format", "jsonv2", "rowType", rows.columns()));
        var data = reply.putArray("data");
        for (List<@Nullable String> row : rows.data()) {
            var cells = data.addArray();
            for (int i = 0; i < row.size(); i++) {
                String cell = row.get(i);
                cells.add(
                        cell == null ? null : encode(cell, rows.columns().get(i).type()));
            }
        }
        return reply;
    }

    /** The SQL API counts days and seconds from the epoch. */
    private static String encode(String cell, String type) {
        return switch (type) {
            case "date" -> String.valueOf(LocalDate.parse(cell).toEpochDay());
            case "timestamp_ntz" -> seconds(LocalDateTime.parse(cell, TIMESTAMP).atOffset(ZoneOffset.UTC));
            case "timestamp_ltz" -> seconds(OffsetDateTime.parse(cell, TIMESTAMP));
            default -> cell;
        };
    }

    private static String seconds(OffsetDateTime time) {
        return String.format(Locale.ROOT, "%d.%09d", time.toEpochSecond(), time.getNano());
    }
}
