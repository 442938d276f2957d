package dev.sluice.benchmarks;

import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A JSON-RPC request, made from its number, and the text that a right reply holds.
 *
 * @param params the members of {@code params}, without the braces
 * @param echo text that only the reply to that very request holds
 * @param answer text that every reply holds
 */
record Question(
        String method, @Nullable String tool, LongFunction<String> params, LongFunction<String> echo, String answer) {
    static final Question TOOLS = new Question("tools/list", null, number -> "", number -> "", "\"name\":\"tool99\"");

    static Question sql(ResultSet result) {
        return new Question(
                "tools/call",
                "run_sql",
                number -> "\"name\":\"run_sql\",\"arguments\":{\"sql\":\"" + statement(number) + "\"}",
                ResultSet::queryId,
                result.rest());
    }

    /** Reads back the number that makes each statement differ from all others. */
    static long numberIn(String sql) {
        return Long.parseLong(sql, sql.indexOf("> ") + 2, sql.indexOf(" AND"), 10);
    }

    private static String statement(long number) {
        return "SELECT o.order_id, c.name, c.email, o.ordered_on, o.amount FROM prod.sales.orders o"
                + " JOIN prod.sales.customers c ON c.id = o.customer_id WHERE o.order_id > " + number
                + " AND o.status = 'SHIPPED' ORDER BY o.amount DESC LIMIT 5000";
    }
}
