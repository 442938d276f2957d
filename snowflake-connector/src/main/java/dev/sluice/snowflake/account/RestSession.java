package dev.sluice.snowflake.account;

import dev.sluice.core.config.Units;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.json.Json;
import dev.sluice.core.vault.Credential;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A session over the SQL API, for work that may block: it waits for a warehouse to resume, and keeps column names. */
public record RestSession(Outbound outbound, URI server, Supplier<Credential> credential) implements SqlSession {
    private static final String PATH = "/api/v2/statements";
    private static final Pattern HANDLE = Pattern.compile("[\\w-]{1,64}");
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long SLOWEST_POLL_MILLIS = 2_000;

    private record Answer(int status, JsonNode body) {}

    @Override
    public List<SqlRow> run(String sql) {
        String handle = start(sql);
        Instant end = Instant.now().plus(PATIENCE);
        for (long pause = 10; Instant.now().isBefore(end); pause = Math.min(pause * 2, SLOWEST_POLL_MILLIS)) {
            Answer answer = send(HttpRequest.newBuilder(server.resolve(PATH + "/" + handle)));
            if (answer.status == 200) {
                return rows(answer.body);
            }
            sleep(pause);
        }
        throw new AccountException("The SQL API took longer than %s.".formatted(Units.format(PATIENCE)));
    }

    /** Returns the query's id without waiting for it. */
    public String start(String sql) {
        ObjectNode request = Json.object().put("statement", sql).put("timeout", PATIENCE.toSeconds());
        request.putObject("parameters").put("query_tag", "sluice");
        String handle = send(HttpRequest.newBuilder(server.resolve(PATH + "?async=true"))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(request.toString())))
                .body
                .path("statementHandle")
                .asString("");
        if (!HANDLE.matcher(handle).matches()) {
            throw new AccountException("The SQL API gave no handle for the statement.");
        }
        return handle;
    }

    private Answer send(HttpRequest.Builder request) {
        Credential current = credential.get();
        Optional.ofNullable(current.header())
                .ifPresent(
                        header -> request.header(header.name(), header.value().reveal()));
        try {
            HttpResponse<byte[]> reply =
                    outbound.send(request.header("Accept", "application/json").build());
            JsonNode body = Json.readOrMissing(reply.body());
            if (reply.statusCode() / 100 != 2) {
                throw new AccountException(current.blankOutOf("The SQL API answered %d: %s %s"
                        .formatted(
                                reply.statusCode(),
                                body.path("code").asString(""),
                                body.path("message").asString(""))));
            }
            return new Answer(reply.statusCode(), body);
        } catch (IOException e) {
            throw new AccountException("The SQL API gave no answer: " + e.getMessage());
        }
    }

    private static List<SqlRow> rows(JsonNode result) {
        JsonNode columns = result.at("/resultSetMetaData/rowType");
        if (result.at("/resultSetMetaData/numRows").asLong(0)
                > result.path("data").size()) {
            throw new AccountException("The result is too large to read in one piece.");
        }
        List<SqlRow> rows = new ArrayList<>();
        for (JsonNode cells : result.path("data")) {
            SqlRow row = new SqlRow();
            for (int i = 0; i < columns.size(); i++) {
                row.with(
                        columns.path(i).path("name").asString(""),
                        cells.path(i).stringValueOpt().orElse(null));
            }
            rows.add(row);
        }
        return rows;
    }

    private static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AccountException("Sluice is stopping.");
        }
    }
}
