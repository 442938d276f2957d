package dev.sluice.snowflake.sql;

import dev.sluice.core.sql.TableName;
import java.util.List;
import java.util.Set;

/** The functions that reach a table without naming it in a FROM. */
final class Calls {
    /** Table functions that work on their arguments alone. Any other may read anything. */
    private static final Set<String> SELF_CONTAINED =
            Set.of("FLATTEN", "GENERATOR", "SPLIT_TO_TABLE", "STRTOK_SPLIT_TO_TABLE", "EXPLAIN_JSON");

    private static final Set<String> INDIRECT = Set.of(
            "TO_QUERY",
            "GET_QUERY_OPERATOR_STATS",
            "SEARCH_PREVIEW",
            "AGENT_RUN",
            "DATA_AGENT_RUN",
            "TO_FILE",
            "GET_PRESIGNED_URL",
            "BUILD_SCOPED_FILE_URL",
            "BUILD_STAGE_FILE_URL",
            "PARSE_DOCUMENT");
    private static final Set<String> TABLE_KINDS =
            Set.of("TABLE", "VIEW", "DYNAMIC_TABLE", "ICEBERG_TABLE", "EVENT_TABLE", "SEMANTIC_VIEW", "STREAM");

    private Calls() {}

    static void tableFunction(TableName name, Findings findings) {
        List<String> parts = name.parts();
        if (parts.size() > 1 && parts.get(parts.size() - 2).equals("INFORMATION_SCHEMA")) {
            findings.table(name);
        } else if (name.table().equals("RESULT_SCAN")) {
            findings.opaque(
                    "RESULT_SCAN can read any earlier result",
                    "Repeat that query as a subquery, or chain it with ->>.");
        } else if (parts.size() > 1 || !SELF_CONTAINED.contains(name.table())) {
            hidden(name.table(), findings);
        }
    }

    static void function(String name, Node arguments, Findings findings) {
        if (SystemFunctions.ABOUT_A_TABLE.contains(name) || name.equals("EXTRACT_SEMANTIC_CATEGORIES")) {
            findings.tableInString(literal(arguments, 0));
        } else if (name.equals("GET_DDL")) {
            describing(name, literal(arguments, 0), literal(arguments, 1), findings);
        } else if (name.equals("SYSTEM$GET_TAG")) {
            describing(name, literal(arguments, 2), literal(arguments, 1), findings);
        } else if (INDIRECT.contains(name)
                || (name.startsWith(SystemFunctions.PREFIX) && !SystemFunctions.GENERAL.contains(name))) {
            hidden(name, findings);
        }
    }

    /** Of any other kind of object, such as a schema, the answer may cover many tables. */
    private static void describing(String function, Node kind, Node object, Findings findings) {
        TableName spelled = kind.is(Token.STRING) ? Names.inString(kind.text()) : null;
        if (spelled != null && TABLE_KINDS.contains(spelled.table())) {
            findings.tableInString(object);
        } else {
            findings.opaque(function + " is not asked about one table or view", "Ask about each table by its name.");
        }
    }

    /** The argument at an index, provided that it and those before it are single tokens. */
    private static Node literal(Node arguments, int index) {
        for (int i = 0; i <= index; i++) {
            Node after = arguments.child(2 * i + 1);
            if (!after.is(Token.COMMA) && !after.is(Token.END)) {
                return Node.NOTHING;
            }
        }
        return arguments.child(2 * index);
    }

    private static void hidden(String function, Findings findings) {
        findings.opaque("what " + Names.shown(function) + " reads is not in its text", Findings.NAME_THE_TABLES);
    }
}
