package dev.sluice.core.identity;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Whom a permission is given to: users and accounts by name, and teams. */
public record Principals(Set<String> users, Set<String> teams) {
    public static final Principals NOBODY = new Principals(Set.of(), Set.of());

    public boolean include(Member member) {
        return users.contains(member.user().name()) || !Collections.disjoint(teams, member.teams());
    }

    public Principals and(Principals others) {
        return new Principals(union(users, others.users), union(teams, others.teams));
    }

    /** As the configuration writes them. */
    public List<String> written() {
        return Stream.concat(users.stream(), teams.stream().map(team -> Directory.TEAM_PREFIX + team))
                .toList();
    }

    public boolean isEmpty() {
        return users.isEmpty() && teams.isEmpty();
    }

    private static Set<String> union(Set<String> first, Set<String> second) {
        Set<String> union = new LinkedHashSet<>(first);
        union.addAll(second);
        return union;
    }
}
