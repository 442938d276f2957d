package dev.sluice.admin.usage;

import static java.util.Objects.requireNonNull;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Permissions;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.User;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.usage.Grain;
import dev.sluice.core.usage.Range;
import dev.sluice.core.usage.Sums;
import dev.sluice.core.usage.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Admins see everybody's usage, managers that of their servers, and everybody their own. */
public final class UsageService {
    private static final Comparator<Sums> COSTLIEST_FIRST = Comparator.comparingLong(Sums::nanocredits)
            .thenComparingDouble(Sums::bytes)
            .thenComparingLong(Sums::calls)
            .reversed();

    private final Supplier<Registry> registry;
    private final Usage usage;
    private final CallHistory history;
    private final InstantSource clock;
    private final @Nullable BigDecimal creditPrice;

    /** Each null matches everything. */
    public record Question(
            @Nullable String server,
            @Nullable String tool,
            @Nullable String user,
            @Nullable String team) {
        public static final Question ALL = new Question(null, null, null, null);
    }

    public UsageService(
            Supplier<Registry> registry,
            Usage usage,
            CallHistory history,
            InstantSource clock,
            @Nullable BigDecimal creditPrice) {
        this.registry = registry;
        this.usage = usage;
        this.history = history;
        this.clock = clock;
        this.creditPrice = creditPrice;
    }

    public Overview overview(Member member, Range range, Question question) {
        Usage.Filter filter = permitted(member, question);
        Instant now = clock.instant();
        Usage.Span span = range.inSteps(now);
        Map<Instant, Overview.Point> points = points(span, now);
        Map<List<String>, Overview.Tool> tools = new HashMap<>();
        Figures total = new Figures();
        usage.byTool(span, filter, row -> {
            total.add(row);
            requireNonNull(points.get(row.at())).figures().add(row);
            tools.computeIfAbsent(
                            List.of(row.server(), row.tool()),
                            any -> new Overview.Tool(row.server(), row.tool(), new Figures()))
                    .figures()
                    .add(row);
        });
        return new Overview(
                filter,
                total,
                List.copyOf(points.values()),
                tools.values().stream()
                        .sorted(Comparator.comparingLong(tool -> -tool.figures().calls()))
                        .toList(),
                spenders(usage.byUser(range.whole(now), filter)),
                total.sent().costliest.calls().stream()
                        .map(cost -> new Overview.Query(
                                usage.timeOf(cost.id()),
                                cost,
                                history.find(cost.id()).orElse(null)))
                        .toList());
    }

    /** The months that there can be a report for, this one first. */
    public List<YearMonth> months() {
        YearMonth current = YearMonth.from(clock.instant().atOffset(ZoneOffset.UTC));
        return IntStream.rangeClosed(0, Grain.MONTHS_KEPT)
                .mapToObj(current::minusMonths)
                .toList();
    }

    public Report report(Member member, YearMonth month) {
        if (!months().contains(month)) {
            throw new AdminException(
                    400, "month: must be this month or one of the %d before it".formatted(Grain.MONTHS_KEPT));
        }
        Usage.Filter filter = permitted(member, Question.ALL);
        Usage.Span span = new Usage.Span(Grain.MONTH, Grain.startOf(month), Grain.startOf(month.plusMonths(1)));
        List<Usage.ByUser> rows = usage.byUser(span, filter);
        List<Report.Line> lines = rows.stream()
                .collect(Collectors.groupingBy(
                        row -> row.teams().stream().sorted().toList()))
                .entrySet()
                .stream()
                .map(team ->
                        new Report.Line(team.getKey(), spenders(team.getValue()).size(), sum(team.getValue())))
                .sorted(Comparator.comparing(Report.Line::sums, COSTLIEST_FIRST))
                .toList();
        return new Report(month, filter, creditPrice, lines, sum(rows));
    }

    private Usage.Filter permitted(Member member, Question question) {
        Registry current = registry.get();
        Permissions may = new Permissions(current, member);
        Set<String> named = question.server == null ? null : Set.of(question.server);
        if (may.isAdmin()) {
            return new Usage.Filter(named, question.tool, question.user, null, question.team);
        }
        User self = member.user();
        Set<String> managed = (named == null ? current.servers().keySet() : named)
                .stream().filter(may::manages).collect(Collectors.toSet());
        if (!managed.isEmpty() && !self.name().equals(question.user)) {
            return new Usage.Filter(managed, question.tool, question.user, null, question.team);
        }
        if (question.user != null && !question.user.equals(self.name())) {
            throw AdminException.forbidden("Only admins, and a server's managers, may see other people's usage.");
        }
        return new Usage.Filter(named, question.tool, self.name(), self.id(), question.team);
    }

    private static Map<Instant, Overview.Point> points(Usage.Span span, Instant now) {
        Map<Instant, Overview.Point> points = new LinkedHashMap<>();
        for (Instant at = span.since();
                at.isBefore(span.until());
                at = span.grain().plus(at, 1)) {
            Instant end = Collections.min(List.of(now, span.grain().plus(at, 1)));
            points.put(
                    at,
                    new Overview.Point(at, Math.max(1, Duration.between(at, end).toMillis() / 1e3), new Figures()));
        }
        return points;
    }

    private static List<Overview.Spender> spenders(List<Usage.ByUser> rows) {
        return rows.stream().collect(Collectors.groupingBy(Usage.ByUser::user)).entrySet().stream()
                .map(user -> new Overview.Spender(user.getKey(), sum(user.getValue())))
                .sorted(Comparator.comparing(Overview.Spender::sums, COSTLIEST_FIRST))
                .toList();
    }

    private static Sums sum(List<Usage.ByUser> rows) {
        Sums sums = new Sums();
        rows.forEach(row -> sums.addFigures(row.sums()));
        return sums;
    }
}
