package dev.sluice.policy.sql;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.policy.rule.Rule;
import dev.sluice.policy.scope.ByServer;
import java.util.Map;
import java.util.Set;

/** Every server's {@link SqlPolicy}, and the limits on any statement. */
public record SqlSettings(Map<String, SqlPolicy> servers, int maxBytes, int maxDepth) {
    private static final int DEFAULT_BYTES = 1 << 20;
    private static final int DEFAULT_DEPTH = 100;

    public static SqlSettings read(Section root, Registry registry, ByServer<Rule> rules) {
        Section max = root.section("max", section -> section);
        SqlSettings settings = new SqlSettings(
                root.named(
                        "servers",
                        Values::name,
                        (name, entry) -> new SqlPolicy(registry.server(name).orElseThrow(), entry)),
                max.get("sql", size -> (int) Math.min(Integer.MAX_VALUE, Units.bytes(size)), DEFAULT_BYTES),
                max.get("sql_depth", Values.between(8, 500), DEFAULT_DEPTH));
        var unused = root.named("rules", Values::name, (name, entry) -> {
            Rule rule = requireNonNull(rules.all().get(name));
            if (rule.needsEstimate()) {
                settings.requireSnowflake(rule.reach().servers(), entry, "estimates");
            }
            return rule;
        });
        return settings;
    }

    /** Refuses a call that began before its server was taken out of the configuration. */
    public SqlPolicy of(Server server) {
        SqlPolicy policy = servers.get(server.name());
        if (policy == null) {
            throw new ProblemException(Problem.unavailable("The server has just been removed."));
        }
        return policy;
    }

    /** For a policy's {@code servers}. */
    public void requireSnowflake(Set<String> names, Section policy, String what) {
        for (String name : names) {
            if (!requireNonNull(servers.get(name)).isSnowflake()) {
                throw policy.error(
                        "servers", "only a Snowflake server has %s, and '%s' is not one".formatted(what, name));
            }
        }
    }
}
