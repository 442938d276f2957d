package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.Json;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Cortex Analyst, by keyword: it writes SQL and never runs it. */
final class AnalystTool implements Tool {
    private record Question(String keyword, String interpretation, String sql) {}

    private static final List<Question> QUESTIONS = List.of(
            new Question("month", "revenue by month", """
                    SELECT DATE_TRUNC('month', ORDER_DATE) AS ORDER_MONTH, SUM(AMOUNT) AS REVENUE
                    FROM PROD.SALES.ORDERS GROUP BY 1 ORDER BY 1"""),
            new Question("product", "revenue by product", """
                    SELECT P.NAME AS PRODUCT, SUM(O.AMOUNT) AS REVENUE
                    FROM PROD.SALES.ORDERS O JOIN PROD.SALES.PRODUCTS P ON P.PRODUCT_ID = O.PRODUCT_ID
                    GROUP BY 1 ORDER BY 2 DESC"""),
            new Question("customer", "the ten customers with the most revenue", """
                    SELECT C.NAME AS CUSTOMER, SUM(O.AMOUNT) AS REVENUE
                    FROM PROD.SALES.ORDERS O JOIN PROD.SALES.CUSTOMERS C ON C.CUSTOMER_ID = O.CUSTOMER_ID
                    GROUP BY 1 ORDER BY 2 DESC LIMIT 10"""),
            new Question(
                    "region",
                    "revenue by region",
                    "SELECT REGION, SUM(AMOUNT) AS REVENUE FROM PROD.SALES.ORDERS GROUP BY 1 ORDER BY 1"),
            new Question("revenue", "total revenue", "SELECT SUM(AMOUNT) AS REVENUE FROM PROD.SALES.ORDERS"));

    @Override
    public ObjectNode call(Caller caller, JsonNode arguments) {
        String message = Tool.required(arguments, "message").toLowerCase(Locale.ROOT);
        List<ObjectNode> answer = QUESTIONS.stream()
                .filter(question -> message.contains(question.keyword()))
                .findFirst()
                .map(question -> List.of(
                        Json.object(
                                "text", "This is our interpretation of your question: " + question.interpretation()),
                        Json.object("statement", question.sql(), "confidence", Json.object())))
                .orElseGet(() -> List.of(
                        Json.object("text", "Ask about revenue: in total, or by month, product, customer or region.")));
        return Tool.text(Json.tree(answer).toString());
    }
}
