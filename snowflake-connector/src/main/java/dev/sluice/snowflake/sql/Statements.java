package dev.sluice.snowflake.sql;

import java.util.List;
import java.util.Set;

/** Finds the tables that a statement names outside its queries: what it describes, changes or copies. */
final class Statements {
    private static final Set<String> MODIFIERS = Set.of(
            "OR",
            "REPLACE",
            "ALTER",
            "LOCAL",
            "GLOBAL",
            "TEMP",
            "TEMPORARY",
            "VOLATILE",
            "TRANSIENT",
            "SECURE",
            "RECURSIVE",
            "MATERIALIZED",
            "DYNAMIC",
            "EXTERNAL",
            "ICEBERG",
            "HYBRID",
            "EVENT",
            "INTERACTIVE");
    private static final Set<String> CONTAINERS = Set.of("ACCOUNT", "DATABASE", "SCHEMA", "APPLICATION");
    private static final Set<String> OF_A_TABLE =
            Set.of("COLUMNS", "KEYS", "INDEXES", "DIMENSIONS", "METRICS", "FACTS");

    private final Cursor cursor;
    private final Findings findings;
    private final QueryWalk query;

    private Statements(List<Node> nodes, Findings findings) {
        this.findings = findings;
        cursor = new Cursor(nodes);
        query = new QueryWalk(cursor, findings);
    }

    static void walk(Lexer lexer, Findings findings) {
        do {
            new Statements(Node.read(lexer), findings).statement();
            findings.chained = lexer.token() == Token.PIPE;
        } while (lexer.token() != Token.END);
    }

    private void statement() {
        if (cursor.accept(Keyword.EXPLAIN) && cursor.accept(Keyword.USING)) {
            cursor.next();
        }
        Node head = cursor.peek();
        if (cursor.hasNext() && !head.is(Token.OPEN) && !head.keyword().startsQuery()) {
            command(cursor.next());
        }
        query.walk();
    }

    private void command(Node head) {
        switch (head.keyword()) {
            case INSERT, DELETE, MERGE, COMMIT, ROLLBACK -> {} // Their tables follow INTO, FROM and USING.
            case UPDATE -> query.target();
            case TRUNCATE -> {
                if (!tableOrView()) {
                    target();
                }
            }
            case CREATE, ALTER, DROP, UNDROP -> definition(head);
            case DESC, DESCRIBE -> describe();
            case SHOW -> show();
            default -> unknown(head);
        }
    }

    private void definition(Node head) {
        if (!tableOrView()) {
            unknown(head);
            return;
        }
        while (cursor.hasNext()
                && !cursor.peek().is(Keyword.AS)
                && !cursor.peek().is(Keyword.SELECT)) {
            Node node = cursor.next();
            switch (node.keyword()) {
                case LIKE, CLONE, REFERENCES, TABLE -> query.target();
                case RENAME, SWAP -> {
                    if (cursor.accept(Keyword.TO) || cursor.accept(Keyword.WITH)) {
                        query.target();
                    }
                }
                case FROM -> unknown(head);
                default -> query.expression(node);
            }
        }
    }

    private void describe() {
        String kind = cursor.peek().text();
        Node after = cursor.peek(1);
        if (kind.equals("RESULT")) {
            findings.opaque("it describes an earlier result", "Describe the table itself.");
        } else if (kind.equals("SEMANTIC")
                || (kind.equals("STREAM") && after.token().isName())) {
            cursor.next();
            cursor.accept(Keyword.VIEW);
            target();
        } else if (!tableOrView() && (!after.token().isName() || cursor.peek(2).is(Token.SYMBOL))) {
            // No kind of object comes first, as in DESC orders or DESC orders TYPE = STAGE.
            query.target();
        }
    }

    /** Listing what a schema holds reads no table. Asking about one table counts as using it. */
    private void show() {
        boolean ofATable = false;
        while (cursor.hasNext()) {
            Node node = cursor.next();
            ofATable |= OF_A_TABLE.contains(node.text());
            if (node.is(Keyword.IN) || node.is(Keyword.ON)) {
                boolean container = CONTAINERS.contains(cursor.peek().text())
                        && !cursor.peek(1).is(Token.DOT);
                if (cursor.peek().text().equals("SEMANTIC") && cursor.peek(1).is(Keyword.VIEW)) {
                    cursor.next();
                }
                if (!tableOrView() && ofATable && !container) {
                    target();
                }
            } else {
                query.expression(node);
            }
        }
    }

    /** Reads {@code [modifiers] TABLE|VIEW name}, if that is what follows. */
    private boolean tableOrView() {
        int modifiers = 0;
        while (MODIFIERS.contains(cursor.peek(modifiers).text())) {
            modifiers++;
        }
        if (!cursor.peek(modifiers).is(Keyword.TABLE) && !cursor.peek(modifiers).is(Keyword.VIEW)) {
            return false;
        }
        if (cursor.peek(modifiers + 1).is(Token.DOT)) {
            return false;
        }
        for (int i = 0; i <= modifiers; i++) {
            cursor.next();
        }
        target();
        return true;
    }

    private void target() {
        if (cursor.peek().is(Keyword.IF)
                && (cursor.peek(1).is(Keyword.NOT) || cursor.peek(1).is(Keyword.EXISTS))) {
            cursor.next();
            cursor.accept(Keyword.NOT);
            cursor.accept(Keyword.EXISTS);
        }
        query.target();
    }

    private void unknown(Node head) {
        findings.opaque(
                "it does not look inside this kind of " + (head.is(Token.WORD) ? Names.shown(head.text()) : "text"),
                "Send a query, or a plain write to a table.");
    }
}
