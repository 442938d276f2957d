package dev.sluice.policy.rule;

import static java.util.Objects.requireNonNull;

import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.sql.SqlFacts;
import dev.sluice.core.sql.SqlStructure;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a rule can ask about. A value is null, and unknown to the rule, for a call that has no such thing. */
record Variable(String name, CelType type, Needs needs, Function<ToolCall, @Nullable Object> value) {
    /** What must be worked out before the variable has a value. */
    enum Needs {
        NOTHING,
        STRUCTURE,
        /** The structure, and the plan's tables where there is a plan. */
        TABLES,
        ESTIMATE
    }

    private static final CelType STRINGS = ListType.create(SimpleType.STRING);

    static final Map<String, Variable> ALL = Stream.of(
                    new Variable(
                            "caller",
                            SimpleType.STRING,
                            Needs.NOTHING,
                            call -> call.user().name()),
                    new Variable(
                            "teams",
                            STRINGS,
                            Needs.NOTHING,
                            call -> List.copyOf(call.member().teams())),
                    new Variable(
                            "server",
                            SimpleType.STRING,
                            Needs.NOTHING,
                            call -> call.server().name()),
                    new Variable("tool", SimpleType.STRING, Needs.NOTHING, ToolCall::toolName),
                    new Variable(
                            "args",
                            MapType.create(SimpleType.STRING, SimpleType.DYN),
                            Needs.NOTHING,
                            call -> plain(call.arguments().tree())),
                    new Variable(
                            "sql.kind",
                            SimpleType.STRING,
                            Needs.NOTHING,
                            ofSql(sql -> sql.isRead() ? "read" : "write")),
                    new Variable("sql.uses_ai", SimpleType.BOOL, Needs.NOTHING, ofSql(SqlFacts::usesAi)),
                    new Variable("sql.tables", STRINGS, Needs.TABLES, call -> isAnalysed(call) ? call.tables() : null),
                    flag("sql.select_star", SqlStructure::selectStar),
                    flag("sql.has_where", SqlStructure::hasWhere),
                    flag("sql.has_limit", SqlStructure::hasLimit),
                    flag("sql.cross_join", SqlStructure::crossJoin),
                    new Variable(
                            "cost.bytes",
                            SimpleType.INT,
                            Needs.ESTIMATE,
                            call -> call.estimate() == null
                                    ? null
                                    : call.estimate().bytes()))
            .collect(Collectors.toUnmodifiableMap(Variable::name, variable -> variable));

    static boolean isAnalysed(ToolCall call) {
        return call.structure() != null && call.structure().opaque() == null;
    }

    private static Function<ToolCall, @Nullable Object> ofSql(Function<SqlFacts, Object> fact) {
        return call -> call.sql() == null ? null : fact.apply(call.sql());
    }

    private static Variable flag(String name, Predicate<SqlStructure> flag) {
        return new Variable(
                name,
                SimpleType.BOOL,
                Needs.STRUCTURE,
                call -> isAnalysed(call) ? flag.test(requireNonNull(call.structure())) : null);
    }

    private static Object plain(JsonNode json) {
        return switch (json.getNodeType()) {
            case OBJECT ->
                json.propertyStream().collect(Collectors.toMap(Map.Entry::getKey, member -> plain(member.getValue())));
            case ARRAY -> json.valueStream().map(Variable::plain).toList();
            case STRING -> json.stringValue();
            case BOOLEAN -> json.booleanValue();
            case NUMBER ->
                json.isIntegralNumber() && json.canConvertToLong()
                        ? (Object) json.longValue()
                        : (Object) json.numberValue().doubleValue();
            default -> NullValue.NULL_VALUE;
        };
    }
}
