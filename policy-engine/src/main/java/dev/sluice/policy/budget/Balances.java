package dev.sluice.policy.budget;

import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Member;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.log.Claim;
import dev.sluice.core.log.Tallies;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.policy.scope.ByServer;
import dev.sluice.policy.scope.Per;
import dev.sluice.policy.sql.SqlPolicy;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What is left of budgets in their current periods, and topping them up. Blocks, and checks no permission. */
public record Balances(
        Supplier<Registry> registry,
        Supplier<ByServer<Budget>> budgets,
        Tallies tallies,
        BudgetStore store,
        UserStore users,
        InstantSource clock) {
    private static final String USER = "user:";
    private static final String TEAM = "team:";
    private static final String SERVER = "server:";

    public Optional<Budget> budget(String name) {
        return Optional.ofNullable(budgets.get().all().get(name));
    }

    /** Those that the member's calls to these servers count against. */
    public List<Balance> of(Member member, Collection<Server> servers) {
        return servers.stream()
                .filter(SqlPolicy::hasEstimates)
                .flatMap(server -> budgets.get().of(server).stream()
                        .filter(budget -> budget.isFor(member))
                        .flatMap(budget -> budget.per().subjects(member, server.name(), "").stream()
                                .map(subject -> Balance.of(budget.periodAt(clock.instant()), subject, Claim.EMPTY))))
                .distinct()
                .map(unread -> Balance.of(unread.period(), unread.subject(), tallies.read(unread.key())))
                .toList();
    }

    /** Every team and server, and the users who have spent anything or been topped up. */
    public List<Balance> all() {
        return budgets.get().all().values().stream().flatMap(this::all).toList();
    }

    /**
     * Raises the budget until its period ends.
     *
     * @param whose an email address, {@code account:NAME}, {@code team:NAME} or {@code server:NAME}
     * @throws IllegalArgumentException if the budget is not counted for such a subject
     */
    public Balance topUp(Budget budget, String whose, long amount) {
        Period period = budget.periodAt(clock.instant());
        Per.Subject subject = subject(keyOf(budget, whose));
        return Balance.of(period, subject, store.change(period.keyPrefix() + subject.key(), period.keepFor(), tally -> {
            Balance before = Balance.of(period, subject, tally);
            if (amount > Long.MAX_VALUE / 2 - before.allowed()) {
                throw new IllegalArgumentException("cannot be topped up any further");
            }
            return new Balance(period, subject, before.used(), before.toppedUp() + amount).tally();
        }));
    }

    /** As {@link #topUp} takes it. */
    public static String whose(Balance balance) {
        Per.Subject subject = balance.subject();
        return subject.key().startsWith(USER) ? subject.label() : subject.key();
    }

    private Stream<Balance> all(Budget budget) {
        Period period = budget.periodAt(clock.instant());
        Map<String, long[]> counted = store.startingWith(period.keyPrefix());
        Set<String> keys = new TreeSet<>(counted.keySet());
        keys.addAll(sharedKeys(budget));
        return keys.stream().map(key -> Balance.of(period, subject(key), counted.getOrDefault(key, Claim.EMPTY)));
    }

    private List<String> sharedKeys(Budget budget) {
        return switch (budget.per()) {
            case TEAM ->
                registry.get().directory().teams().keySet().stream()
                        .map(TEAM::concat)
                        .toList();
            case SERVER ->
                registry.get().servers().values().stream()
                        .filter(server ->
                                SqlPolicy.hasEstimates(server) && budget.reach().includesServer(server.name()))
                        .map(server -> SERVER + server.name())
                        .toList();
            case USER, TOOL -> List.of();
        };
    }

    private String keyOf(Budget budget, String whose) {
        if (sharedKeys(budget).contains(whose)) {
            return whose;
        }
        if (budget.per() == Per.SERVER || whose.startsWith(TEAM) || whose.startsWith(SERVER)) {
            throw new IllegalArgumentException("must be a %s that budget '%s' is counted for"
                    .formatted(Values.label(budget.per()), budget.name()));
        }
        return USER
                + users.findByName(registry.get().directory().userName(whose))
                        .orElseThrow(
                                () -> new IllegalArgumentException("names nobody who has signed in or has a token"))
                        .id();
    }

    private Per.Subject subject(String key) {
        String name = key.substring(key.indexOf(':') + 1);
        if (key.startsWith(USER)) {
            return new Per.Subject(key, users.findById(name).map(User::name).orElse(key));
        }
        return new Per.Subject(key, key.startsWith(TEAM) ? "team " + name : "server '" + name + "'");
    }
}
