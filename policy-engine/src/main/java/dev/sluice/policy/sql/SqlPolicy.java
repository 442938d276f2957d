package dev.sluice.policy.sql;

import dev.sluice.core.call.ToolCall;
import dev.sluice.core.config.ConfigException;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.json.RawJson;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Server;
import dev.sluice.policy.tables.TablePattern;
import dev.sluice.policy.tables.TableRules;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One server's {@code sql} section, and what its tools say about SQL. */
public final class SqlPolicy {
    /** What happens to a statement that is not plainly a read. */
    enum Writes {
        APPROVE,
        DENY,
        ALLOW
    }

    /** A threshold that nothing is above. */
    static final long NEVER = Long.MAX_VALUE;

    private static final String DEFAULT_ARGUMENT = "sql";
    private static final long DEFAULT_APPROVE_ABOVE = Units.bytes("1TB");

    final Writes writes;
    final TableRules tables;
    final long approveAbove;
    final long denyAbove;

    private final boolean snowflake;
    private final @Nullable RepeatGuard repeatGuard;
    private final @Nullable WarehouseSize warehouseSize;
    private final Map<String, String> arguments = new HashMap<>();
    private final Map<String, String> runners = new HashMap<>();

    SqlPolicy(Server server, Section entry) {
        Section sql = entry.section("sql", section -> section);
        snowflake = hasEstimates(server);
        writes = sql.get("writes", Values.oneOf(Writes.class), Writes.APPROVE);
        tables = new TableRules(allowed(sql), sql.list("deny_tables", TablePattern::parse));
        approveAbove = sql.get("approve_above", this::threshold, snowflake ? DEFAULT_APPROVE_ABOVE : NEVER);
        denyAbove = sql.get("deny_above", this::threshold, NEVER);
        repeatGuard = repeatGuard(sql);
        if (sql.has("warehouse_size") && entry.has("warehouse_size")) {
            throw entry.error("warehouse_size", "is also set under 'sql'; keep one of them");
        }
        warehouseSize = sql.find("warehouse_size", this::size)
                .or(() -> entry.find("warehouse_size", this::size))
                .orElse(null);
        readTools(entry.named("tools", name -> name, (name, tool) -> tool));
        if (entry.has("sql") && !snowflake && arguments.isEmpty()) {
            throw entry.error(
                    "sql", "would guard nothing: this is not a Snowflake server, so give a tool 'sql_argument'");
        }
    }

    public static boolean hasEstimates(Server server) {
        return server.connector().kind().equals("snowflake");
    }

    /** Only such a server has plans and warehouses. */
    public boolean isSnowflake() {
        return snowflake;
    }

    /** Null if it is off. */
    public @Nullable RepeatGuard repeatGuard() {
        return repeatGuard;
    }

    public @Nullable WarehouseSize warehouseSize() {
        return warehouseSize;
    }

    /** The argument that carries this tool's SQL; null if the tool is not guarded. */
    public @Nullable String argumentOf(String tool) {
        return arguments.getOrDefault(tool, snowflake ? DEFAULT_ARGUMENT : null);
    }

    /** The tool that runs what this one generates. It has an {@link #argumentOf argument}. */
    public Optional<String> runSqlWith(String tool) {
        return Optional.ofNullable(runners.get(tool));
    }

    boolean needsEstimate() {
        return approveAbove != NEVER || denyAbove != NEVER || !tables.isEmpty();
    }

    /**
     * The call's SQL, or null if it has none. An upstream may read keys in any letter case, or turn any value into
     * text, so whatever could be SQL and is not plainly that is refused.
     */
    @Nullable
    String statementOf(ToolCall call) {
        String name = argumentOf(call.toolName());
        if (name == null) {
            return null;
        }
        String statement = null;
        for (Map.Entry<String, RawJson> argument : call.arguments().members().entrySet()) {
            String key = argument.getKey();
            if (key.equals(name) && argument.getValue().isString()) {
                statement = argument.getValue().string();
            } else if (key.strip().equalsIgnoreCase(name) || (snowflake && key.equalsIgnoreCase(DEFAULT_ARGUMENT))) {
                throw new ProblemException(Problem.refused(
                        Problem.Reason.POLICY,
                        "The argument '%s' cannot be checked as SQL.".formatted(Excerpt.of(key, 64)),
                        "Send the statement as one string, in an argument named exactly '%s'.".formatted(name)));
            }
        }
        return statement;
    }

    private void readTools(Map<String, Section> tools) {
        tools.forEach((name, tool) ->
                tool.find("sql_argument", Values::text).ifPresent(argument -> arguments.put(name, argument)));
        tools.forEach((name, tool) -> tool.find(
                        "run_sql_with", runner -> Values.existing("tool", runner, tools.keySet()))
                .ifPresent(runner -> {
                    if (runner.equals(name)) {
                        throw tool.error("run_sql_with", "must name another tool, the one that runs SQL");
                    }
                    if (argumentOf(runner) == null) {
                        throw tool.error("run_sql_with", "needs '%s' to have 'sql_argument'".formatted(runner));
                    }
                    runners.put(name, runner);
                }));
    }

    private static List<TablePattern> allowed(Section sql) {
        List<TablePattern> allowed = sql.list("allow_tables", TablePattern::parse);
        if (allowed.isEmpty() && sql.narrows("allow_tables")) {
            throw sql.error("allow_tables", "is empty; name a table, or leave the key out to allow all");
        }
        return allowed;
    }

    private long threshold(String written) {
        if (written.equalsIgnoreCase("never")) {
            return NEVER;
        }
        requireSnowflake("estimates");
        return Units.bytes(written);
    }

    private WarehouseSize size(String written) {
        requireSnowflake("a warehouse");
        return WarehouseSize.parse(written);
    }

    private void requireSnowflake(String what) {
        if (!snowflake) {
            throw new IllegalArgumentException("only a Snowflake server has " + what);
        }
    }

    private static @Nullable RepeatGuard repeatGuard(Section sql) {
        Section guard;
        try {
            guard = sql.section("repeat_guard", section -> section);
        } catch (ConfigException notAMapping) {
            if (sql.get("repeat_guard", Values::text).matches("(?i)off|false")) {
                return null;
            }
            throw sql.error("repeat_guard", "must be 'off', or a mapping such as {after: 30s, for: 10m}");
        }
        return new RepeatGuard(
                guard.get("after", Units::duration, Duration.ofSeconds(30)),
                guard.get("for", Units::duration, Duration.ofMinutes(10)),
                guard.get("grace", Units::duration, Duration.ofSeconds(30)));
    }

    /** What the approver of a statement that has no plan must know, after a space. Empty without table rules. */
    String viewsUnseen() {
        return tables.isEmpty() ? "" : " With no plan, a view in it could hide a denied table.";
    }
}
