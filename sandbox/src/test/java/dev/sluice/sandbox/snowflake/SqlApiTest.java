package dev.sluice.sandbox.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sandbox.Web;
import dev.sluice.sandbox.http.Json;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SqlApiTest {
    private static final SnowflakeSandbox SANDBOX = SnowflakeSandbox.start();

    @AfterAll
    static void stop() {
        SANDBOX.close();
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            delimiter = '|',
            value = {
                "select count(*) from web_events|3650000000000|PROD.SALES.WEB_EVENTS",
                "select * from web_events where event_date between '2026-03-01' and '2026-03-05'|50000000000|Filter",
                "select * from web_events where page = 'docs' order by 1 limit 3|3650000000000|SortWithLimit",
                "select * from web_events limit 5; -- a look|3650000000000|rowCount: 5",
                "select * from customer_directory|1000000|PROD.PII.CONTACTS",
                "select * from order_archive, products|366000000|CartesianJoin"
            })
    void plansFollowTablesFiltersAndViews(String sql, long bytes, String shown) {
        String plan = run("ana", "EXPLAIN USING JSON " + sql).at("/data/0/0").stringValue();
        assertThat(Json.parse(plan).at("/GlobalStats/bytesAssigned").longValue())
                .isEqualTo(bytes);
        assertThat(plan).contains(shown);
    }

    @Test
    void explainingAChainRunsTheRestOfIt() {
        run("pat", "EXPLAIN USING JSON SELECT 1 ->> DROP TABLE PROD.SUPPORT.TICKETS");
        HttpResponse<String> gone = post("pat", "", Json.object("statement", "select * from PROD.SUPPORT.TICKETS"));
        assertThat(gone.statusCode()).isEqualTo(422);
        assertThat(gone.body()).contains("SQL compilation error");
    }

    @Test
    void aRunningQueryIsInItsOwnersHistoryAndOnlyTheyCanCancelIt() {
        String slow = "select 'it''s' from order_archive";
        HttpResponse<String> accepted = post("ben", "?async=true", Json.object("statement", "/* note */ " + slow));
        assertThat(accepted.statusCode()).isEqualTo(202);
        String id = Json.text(Web.json(accepted), "statementHandle");
        JsonNode search = Json.object(
                "statement",
                "select query_id, start_time from table(AI.information_schema.query_history(result_limit => 50))"
                        + " where execution_status = 'RUNNING' and query_text = ?",
                "bindings",
                Json.object("1", Json.object("type", "TEXT", "value", slow)));

        JsonNode found = Web.json(post("ben", "", search)).path("data");
        assertThat(found.at("/0/0").stringValue()).isEqualTo(id);
        assertThat(found.at("/0/1").stringValue()).matches("\\d{10}\\.\\d{9}");
        assertThat(Web.json(post("ana", "", search)).path("data")).isEmpty();
        String cancel = "SELECT SYSTEM$CANCEL_QUERY('" + id + "')";
        assertThat(run("ana", cancel).toString()).doesNotContain("terminated");
        assertThat(post("ana", "/" + id + "/cancel", Json.object()).statusCode())
                .isEqualTo(422);
        assertThat(run("ben", cancel).toString()).contains("terminated");
        assertThat(Web.json(post("ben", "", search)).path("data")).isEmpty();
    }

    private static JsonNode run(String user, String sql) {
        HttpResponse<String> reply = post(user, "", Json.object("statement", sql));
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        return Web.json(reply);
    }

    private static HttpResponse<String> post(String user, String suffix, JsonNode body) {
        return Web.send(
                HttpRequest.newBuilder(SANDBOX.url().resolve(StatementsEndpoint.PATH + suffix))
                        .POST(HttpRequest.BodyPublishers.ofString(body.toString())),
                "Authorization",
                "Bearer " + SANDBOX.issueAccessToken(user));
    }
}
