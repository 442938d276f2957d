package dev.sluice.sandbox.snowflake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.warehouse.Queries;
import dev.sluice.sandbox.warehouse.Query;
import dev.sluice.sandbox.warehouse.Rows;
import dev.sluice.sandbox.warehouse.Warehouse;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The SQL tool and a GENERIC stored procedure, which share the form of a result and its 250 KB cut. */
final class SqlTools {
    private static final int MAX_BYTES = 250 * 1024;

    volatile boolean readOnly = true;

    private final Warehouse warehouse;
    private final Queries queries;
    private final Set<Quirk> quirks;

    SqlTools(Warehouse warehouse, Queries queries, Set<Quirk> quirks) {
        this.queries = queries;
        this.warehouse = warehouse;
        this.quirks = quirks;
    }

    ObjectNode runSql(Caller caller, JsonNode arguments) {
        return runSql(caller, arguments, readOnly);
    }

    ObjectNode runSql(Caller caller, JsonNode arguments, boolean onlyReads) {
        var reading =
                quirks.contains(Quirk.READ_ONLY_REFUSES_SHOW) ? Warehouse.Access.SELECT_ONLY : Warehouse.Access.READ;
        var access = onlyReads ? reading : Warehouse.Access.WRITE;
        Query query = queries.begin(caller.user(), caller.role(), Query.Via.MCP, Tool.required(arguments, "sql"));
        return resultSet(query.id(), queries.run(query, access, List.of()));
    }

    ObjectNode closeTicket(Caller caller, JsonNode arguments) {
        if (!arguments.path("ticket_id").isInt()) {
            throw new Tool.Failure("The argument 'ticket_id' is required and must be an integer.");
        }
        int id = arguments.path("ticket_id").intValue();
        Rows closed = warehouse.run(
                caller.user(),
                caller.role(),
                Warehouse.Access.WRITE,
                "UPDATE PROD.SUPPORT.TICKETS SET STATUS = 'closed' WHERE TICKET_ID = " + id + " RETURNING TICKET_ID");
        return generic("CLOSE_TICKET", "Ticket " + id + (closed.data().isEmpty() ? " was not found." : " is closed."));
    }

    ObjectNode generic(String name, String value) {
        return quirks.contains(Quirk.GENERIC_AS_RESULT_SET)
                ? resultSet(UUID.randomUUID().toString(), Rows.single(name, value))
                : cut(value);
    }

    private ObjectNode resultSet(String queryId, Rows rows) {
        String text = render(queryId, rows);
        if (quirks.contains(Quirk.CUT_DROPS_ROWS)) {
            for (int kept = rows.data().size(); kept > 0 && bytes(text) > MAX_BYTES; ) {
                kept = (int) ((long) kept * MAX_BYTES / bytes(text));
                text = render(queryId, rows.first(kept));
            }
        }
        return cut(text);
    }

    private static String render(String queryId, Rows rows) {
        int count = rows.data().size();
        JsonNode data = Json.tree(rows.data());
        ObjectNode resultSet = Json.object(
                "data", data,
                "resultSetMetaData",
                        Json.object(
                                "format",
                                "jsonv2",
                                "numRows",
                                count,
                                "partition",
                                0,
                                "partitionInfo",
                                List.of(Json.object("rowCount", count, "uncompressedSize", bytes(data.toString()))),
                                "rowType",
                                rows.columns()),
                "statementHandle", queryId);
        if (count == 0) {
            resultSet.remove("data");
        }
        return Json.object("query_id", queryId, "result_set", resultSet).toString();
    }

    private static ObjectNode cut(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return Tool.text(bytes.length > MAX_BYTES ? new String(bytes, 0, MAX_BYTES, UTF_8) : text);
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }
}
