package dev.sluice.core.identity;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The configured admins, accounts and teams, indexed for the call path. */
public final class Directory {
    static final String TEAM_PREFIX = "team:";

    private final Set<String> accounts;
    private final Map<String, Team> teams;
    private final Principals admins;
    private final Map<String, List<String>> teamsByMember = new HashMap<>();
    private final Map<String, List<String>> teamsByGroup = new HashMap<>();

    public record Team(String name, List<String> members, List<String> idpGroups) {}

    private Directory(Section root) {
        this.accounts = new LinkedHashSet<>(root.list("accounts", Values::name));
        this.teams = root.named(
                "teams",
                Values::name,
                (name, team) ->
                        new Team(name, team.list("members", this::userName), team.list("idp_groups", Values::text)));
        this.admins = principals(root, "admins");
        for (Team team : teams.values()) {
            team.members().forEach(member -> index(teamsByMember, member, team));
            team.idpGroups().forEach(group -> index(teamsByGroup, group, team));
        }
    }

    public static Directory read(Section root) {
        return new Directory(root);
    }

    /** Reads a list of {@code EMAIL}, {@code team:NAME} and {@code account:NAME}, each of which must exist. */
    public Principals principals(Section section, String key) {
        Set<String> users = new LinkedHashSet<>();
        Set<String> namedTeams = new LinkedHashSet<>();
        for (String principal : section.list(key, this::principal)) {
            if (principal.startsWith(TEAM_PREFIX)) {
                namedTeams.add(principal.substring(TEAM_PREFIX.length()));
            } else {
                users.add(principal);
            }
        }
        return new Principals(users, namedTeams);
    }

    /** The name of a {@link User}: an email address, or {@code account:NAME} for an account that exists. */
    public String userName(String written) {
        return hasPrefix(written, User.ACCOUNT_PREFIX)
                ? reference(written, User.ACCOUNT_PREFIX, "account", accounts)
                : User.email(written);
    }

    public Member member(Caller caller) {
        Set<String> memberOf =
                new TreeSet<>(teamsByMember.getOrDefault(caller.user().name(), List.of()));
        for (String group : caller.idpGroups()) {
            memberOf.addAll(teamsByGroup.getOrDefault(group, List.of()));
        }
        return new Member(caller, memberOf);
    }

    public Principals admins() {
        return admins;
    }

    public Set<String> accounts() {
        return Collections.unmodifiableSet(accounts);
    }

    public Map<String, Team> teams() {
        return teams;
    }

    private String principal(String written) {
        if (hasPrefix(written, TEAM_PREFIX)) {
            return reference(written, TEAM_PREFIX, "team", teams.keySet());
        }
        if (!written.contains("@") && !hasPrefix(written, User.ACCOUNT_PREFIX)) {
            throw new IllegalArgumentException("must be an email address, team:NAME or account:NAME");
        }
        return userName(written);
    }

    private static boolean hasPrefix(String written, String prefix) {
        return written.regionMatches(true, 0, prefix, 0, prefix.length());
    }

    private static String reference(String written, String prefix, String what, Set<String> defined) {
        return prefix + Values.existing(what, written.substring(prefix.length()).strip(), defined);
    }

    private static void index(Map<String, List<String>> index, String key, Team team) {
        index.computeIfAbsent(key, any -> new ArrayList<>()).add(team.name());
    }
}
