package dev.sluice.policy.budget;

import dev.sluice.core.call.Parent;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.Principals;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.scope.ByServer;
import dev.sluice.policy.scope.Channels;
import dev.sluice.policy.scope.Per;
import dev.sluice.policy.scope.Reach;
import dev.sluice.policy.sql.SqlSettings;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code budgets}.
 *
 * @param users null if it is for everybody
 * @param unknownCost the bytes that a statement with no estimate counts as
 */
public record Budget(
        String name,
        Reach reach,
        @Nullable Principals users,
        Per per,
        Measure measure,
        long amount,
        Every every,
        ZoneId zone,
        long unknownCost,
        List<String> channels) {

    public static ByServer<Budget> readAll(Section root, Registry registry, SqlSettings sql, Channels channels) {
        ZoneId zone = root.get("time_zone", Budget::parseZone, ZoneId.of("UTC"));
        return new ByServer<>(
                root.named("budgets", Values::name, (name, entry) -> {
                    Budget budget = read(name, entry, registry, zone, channels);
                    budget.requireMeasurable(entry, sql);
                    return budget;
                }),
                Budget::reach,
                registry);
    }

    private static Budget read(String name, Section entry, Registry registry, ZoneId zone, Channels channels) {
        if (entry.has("credits") && entry.has("scanned")) {
            throw entry.error("credits", "a budget has either 'scanned' or 'credits'; make it two budgets");
        }
        Measure measure = entry.has("credits") ? Measure.CREDITS : Measure.SCANNED;
        long amount = entry.get(Values.label(measure), measure::parse);
        Per per = entry.get("per", Values.oneOf(Per.class), Per.USER);
        if (per == Per.TOOL) {
            throw entry.error("per", "must be user, team or server");
        }
        return new Budget(
                name,
                Reach.read(entry, registry),
                entry.narrows("users") ? registry.directory().principals(entry, "users") : null,
                per,
                measure,
                amount,
                entry.get("every", Values.oneOf(Every.class)),
                entry.get("time_zone", Budget::parseZone, zone),
                measure == Measure.SCANNED ? entry.get("unknown_cost", measure::parse, Math.max(1, amount / 10)) : 0,
                channels.notify(entry));
    }

    private void requireMeasurable(Section entry, SqlSettings sql) {
        sql.requireSnowflake(reach.servers(), entry, measure == Measure.SCANNED ? "estimates" : "credits");
        sql.servers().forEach((server, policy) -> {
            if (measure == Measure.CREDITS
                    && reach.includesServer(server)
                    && policy.isSnowflake()
                    && policy.warehouseSize() == null) {
                throw entry.error("credits", "needs 'sql.warehouse_size' on server '%s'".formatted(server));
            }
        });
    }

    private static ZoneId parseZone(String written) {
        try {
            return ZoneId.of(written);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("must be a time zone, as in UTC or Europe/Berlin", e);
        }
    }

    boolean isFor(Member member) {
        return users == null || users.include(member);
    }

    boolean appliesTo(ToolCall call) {
        // A question costs what its generated SQL does.
        Parent question = call.parent();
        return (reach.includesTool(call.toolName())
                        || (question != null
                                && reach.includesTool(question.call().toolName())))
                && isFor(call.member());
    }

    Period periodAt(Instant now) {
        return new Period(this, every.startOf(LocalDate.ofInstant(now, zone)));
    }
}
