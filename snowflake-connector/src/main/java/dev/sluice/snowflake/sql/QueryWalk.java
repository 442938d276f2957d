package dev.sluice.snowflake.sql;

import dev.sluice.core.sql.TableName;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables in one run of nodes, and through a walk of its own in each pair of brackets there.
 *
 * <p>It knows no grammar of expressions, so new syntax cannot hide a subquery. Instead it knows every place where a
 * table can stand: after FROM, JOIN, USING, INTO and TABLE, and after a comma in a FROM clause. What stands there is
 * understood, or the statement is opaque. In doubt a name counts as a table, and only reserved words end a FROM clause,
 * since any other could be an alias.
 */
final class QueryWalk {
    private static final Set<String> TAKE_FROM =
            Set.of("EXTRACT", "DATE_PART", "TRIM", "SUBSTRING", "SUBSTR", "OVERLAY");

    private final Cursor cursor;
    private final Findings findings;
    private final boolean outermost;
    private Scope scope;
    private String function = "";
    private @Nullable String recursiveName;
    private Joins joins = new Joins();
    private boolean selected;
    private boolean combined;
    private boolean inFrom;

    QueryWalk(Cursor cursor, Findings findings) {
        this(cursor, findings, new Scope(null), true);
    }

    private QueryWalk(Cursor cursor, Findings findings, Scope scope, boolean outermost) {
        this.cursor = cursor;
        this.findings = findings;
        this.scope = scope;
        this.outermost = outermost;
    }

    void walk() {
        while (cursor.hasNext()) {
            Node node = cursor.next();
            if (node.is(Keyword.NONE)) {
                expression(node);
            } else {
                keyword(node.keyword());
            }
        }
        findings.crossJoin |= joins.isCartesian();
    }

    /** Takes the node that the cursor has just passed. */
    void expression(Node node) {
        switch (node.token()) {
            case OPEN, OPEN_LITERAL -> brackets(node);
            case COMMA -> {
                if (inFrom) {
                    joins.comma(cursor);
                    source();
                }
            }
            case STAR -> findings.selectStar |= isEveryColumn();
            case STAGE -> findings.opaque("it uses the files of a stage", Findings.NAME_THE_TABLES);
            case BANG -> findings.opaque("it calls a method of a model or an instance", Findings.NAME_THE_TABLES);
            default -> {}
        }
    }

    /** Reads a name that is a table even if a common table expression shares it. */
    void target() {
        if (cursor.peek().is(Keyword.IDENTIFIER) && cursor.peek(1).is(Token.OPEN)) {
            cursor.next();
            literal(cursor.next());
        } else if (cursor.peek().is(Keyword.TABLE)) {
            source();
        } else {
            TableName name = cursor.name();
            findings.table(
                    name != null
                                    && name.table().equals("IDENTIFIER")
                                    && cursor.peek().is(Token.OPEN)
                            ? null
                            : name);
        }
    }

    private void keyword(Keyword keyword) {
        switch (keyword) {
            case SELECT -> select();
            case WITH -> with();
            case FROM -> {
                if (!isOperand()) {
                    sources();
                }
            }
            case JOIN -> {
                joins.join(cursor);
                sources();
            }
            case USING -> {
                if (joins.any() && cursor.peek().is(Token.OPEN)) {
                    joins.condition();
                } else if (inFrom || (outermost && !selected)) {
                    sources();
                }
            }
            case ON -> joins.on(cursor);
            case MATCH_CONDITION -> joins.condition();
            case INTO -> target();
            case TABLE -> table();
            case WHERE -> {
                findings.hasWhere = true;
                joins.where();
                endFrom();
            }
            case UNION -> {
                if (recursiveName != null && cursor.peek().is(Keyword.ALL)) {
                    scope.define(recursiveName);
                }
                combine();
                endFrom();
            }
            case INTERSECT, MINUS -> {
                combine();
                endFrom();
            }
            case EXCEPT -> combine();
            case HAVING, QUALIFY, SET -> endFrom();
            case GROUP, ORDER -> inFrom &= !cursor.peek().is(Keyword.BY);
            case LIMIT, TOP, FETCH -> {
                int count = cursor.peek().is(Keyword.FIRST) || cursor.peek().is(Keyword.NEXT) ? 1 : 0;
                findings.hasLimit |= outermost
                        && !(combined && keyword == Keyword.TOP)
                        && cursor.peek(count).is(Token.NUMBER);
            }
            default -> {}
        }
    }

    private void select() {
        if (selected && cursor.peek(-2).is(Token.COMMA)) {
            scope = new Scope(null); // A function's next argument, which the WITH of the last does not reach.
        }
        findings.crossJoin |= joins.isCartesian();
        joins = new Joins();
        selected = true;
        inFrom = false;
    }

    /** A limit on one side of a set operator is none on the whole. */
    private void combine() {
        combined = true;
        findings.hasLimit &= !outermost;
    }

    private void endFrom() {
        inFrom &= cursor.peek(-2).is(Keyword.AS);
    }

    private void with() {
        if (selected || inFrom || cursor.peek(-2).is(Keyword.START)) {
            return;
        }
        boolean recursive = cursor.accept(Keyword.RECURSIVE);
        boolean defined = false;
        while (commonTable(recursive)) {
            defined = true;
            if (!cursor.accept(Token.COMMA)) {
                break;
            }
        }
        // In brackets, a WITH that defines nothing is part of a type such as TIMESTAMP WITH TIME ZONE.
        Node body = cursor.peek();
        if ((defined || outermost) && !body.is(Token.OPEN) && !body.keyword().startsQuery()) {
            findings.opaque("its WITH leads to something other than a query", "Follow WITH name AS (…) with a SELECT.");
        }
    }

    /** A name is its own only after the UNION ALL of a WITH RECURSIVE. Elsewhere in its body it may be a table. */
    private boolean commonTable(boolean recursive) {
        int body = cursor.peek(1).is(Token.OPEN) && !cursor.peek(1).holdsQuery() ? 2 : 1;
        if (cursor.peek(body).is(Keyword.AS)) {
            body++;
        }
        if (!cursor.peek().token().isName()
                || cursor.peek().is(Keyword.SELECT)
                || !cursor.peek(body).holdsQuery()) {
            return false;
        }
        String name = cursor.peek().text();
        for (int i = 0; i < body; i++) {
            cursor.next();
        }
        QueryWalk walk = inside(cursor.next(), false);
        walk.recursiveName = recursive ? name : null;
        walk.walk();
        scope.define(name);
        return true;
    }

    /** Whether the FROM just passed belongs to an expression. */
    private boolean isOperand() {
        if (cursor.peek(-2).is(Keyword.DISTINCT)) {
            return cursor.peek(-3).is(Keyword.IS) || cursor.peek(-3).is(Keyword.NOT);
        }
        if (cursor.peek(-2).is(Token.OPEN) && cursor.peek(-3).text().equals("NTH_VALUE")) {
            return cursor.peek().is(Keyword.FIRST) || cursor.peek().is(Keyword.LAST);
        }
        return !selected && TAKE_FROM.contains(function);
    }

    private void sources() {
        inFrom = true;
        source();
    }

    private void source() {
        cursor.accept(Keyword.LATERAL);
        Node node = cursor.peek();
        if (cursor.accept(Keyword.TABLE)) {
            table();
        } else if (cursor.accept(Keyword.VALUES)) {
            rows();
        } else if (node.is(Token.OPEN)) {
            QueryWalk walk = inside(cursor.next(), false);
            if (!node.child(0).keyword().startsQuery()) {
                walk.sources();
            }
            walk.walk();
        } else if (node.token().isName()
                && !node.is(Keyword.FROM)
                && !node.is(Keyword.JOIN)
                && !node.keyword().startsQuery()) {
            named(true);
        } else if (node.is(Token.STRING)) {
            findings.tableInString(cursor.next());
        } else if (!node.is(Token.STAGE) && !(node.is(Token.POSITION) && findings.chained)) {
            findings.table(null);
        }
    }

    private void rows() {
        while (cursor.peek().is(Token.OPEN)) {
            brackets(cursor.next());
            if (!cursor.peek(1).is(Token.OPEN) || !cursor.accept(Token.COMMA)) {
                return;
            }
        }
    }

    /** The cursor is just past TABLE, which holds a string, a name, a call or a query. */
    private void table() {
        if (!cursor.peek().is(Token.OPEN)) {
            named(false);
            return;
        }
        Node argument = cursor.next();
        QueryWalk walk = inside(argument, false);
        if (!argument.holdsQuery()) {
            if (argument.child(0).token().isName()) {
                walk.named(false);
            } else {
                literal(argument);
            }
        } else if (argument.child(0).is(Token.OPEN)) {
            walk.sources();
        }
        walk.walk();
    }

    private void named(boolean mayBeCommon) {
        TableName name = cursor.name();
        if (name == null || !cursor.peek().is(Token.OPEN)) {
            if (name == null || !mayBeCommon || !scope.defines(name)) {
                findings.table(name);
            }
        } else if (name.parts().equals(List.of("IDENTIFIER"))) {
            literal(cursor.next());
            if (cursor.peek().is(Token.OPEN)) {
                findings.table(null);
            }
        } else if (name.parts().equals(List.of("SEMANTIC_VIEW"))) {
            QueryWalk walk = inside(cursor.next(), false);
            walk.target();
            walk.walk();
        } else {
            Calls.tableFunction(name, findings);
        }
    }

    /** Takes the brackets of {@code IDENTIFIER('name')} or {@code TABLE('name')}, which the cursor has just passed. */
    private void literal(Node brackets) {
        boolean whole = brackets.children().size() == 1 && !cursor.peek().is(Token.DOT);
        findings.tableInString(whole ? brackets.child(0) : Node.NOTHING);
    }

    private void brackets(Node node) {
        Node before = cursor.peek(-2);
        String name =
                before.token().isName() && node.is(Token.OPEN) ? before.text().toUpperCase(Locale.ROOT) : "";
        if (before.is(Token.OPEN) && cursor.peek(-3).text().equals("IDENTIFIER")) {
            findings.opaque("it calls a function through IDENTIFIER", "Call the function by its name.");
        }
        Calls.function(name, node, findings);
        QueryWalk walk = inside(node, outermost && !selected && !combined && !cursor.hasNext() && node.holdsQuery());
        walk.function = name;
        walk.walk();
    }

    /** Whether the star just passed stands for columns, as opposed to a product or {@code COUNT(*)}. */
    private boolean isEveryColumn() {
        Node before = cursor.peek(-2);
        return switch (before.token()) {
            case COMMA, DOT, END -> !function.equals("COUNT");
            case NUMBER -> cursor.peek(-3).is(Keyword.TOP);
            default -> before.is(Keyword.SELECT) || before.is(Keyword.DISTINCT) || before.is(Keyword.ALL);
        };
    }

    private QueryWalk inside(Node brackets, boolean whole) {
        return new QueryWalk(new Cursor(brackets.children()), findings, new Scope(scope), whole);
    }
}
