package dev.sluice.sandbox.account;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Objects are known by their kind and their name, in parts joined by dots and without quotes. */
public final class Account {
    public static final String ADMIN = "ACCOUNTADMIN";

    /** A role is held by USAGE on it. */
    record Grant(String privilege, String kind, String name, String granteeKind, String grantee, boolean withOption) {}

    private final Map<String, Map<String, Map<String, String>>> objects = new HashMap<>();
    private final Set<Grant> grants = new LinkedHashSet<>();

    public synchronized Optional<Map<String, String>> find(String kind, String name) {
        return Optional.ofNullable(of(kind).get(name)).map(Map::copyOf);
    }

    public synchronized List<String> names(String kind) {
        return List.copyOf(of(kind).keySet());
    }

    /** Empty if it is not set, or there is no such object. */
    public String property(String kind, String name, String property) {
        return find(kind, name).map(found -> found.get(property)).orElse("");
    }

    public List<String> list(String kind, String name, String property) {
        return Stream.of(property(kind, name, property).split(","))
                .filter(item -> !item.isEmpty())
                .toList();
    }

    public boolean holds(String user, String role) {
        return rolesBelow("USER", user).contains(role);
    }

    public synchronized boolean may(String role, String privilege, String kind, String name) {
        Set<String> roles = rolesBelow("ROLE", role);
        return grantsOn(kind, name).stream()
                .anyMatch(grant -> roles.contains(grant.grantee())
                        && grant.granteeKind().equals("ROLE")
                        && Set.of(privilege, "OWNERSHIP").contains(grant.privilege()));
    }

    /** With USAGE on the database and the schema around it. */
    public boolean mayReach(String role, String privilege, String kind, String name) {
        List<String> parts = List.of(name.split("\\."));
        return parts.size() >= 3
                && may(role, "USAGE", "DATABASE", parts.get(0))
                && may(role, "USAGE", "SCHEMA", parts.get(0) + "." + parts.get(1))
                && may(role, privilege, kind, name);
    }

    /** The admin sees everything; other roles see what they have a privilege on, and their own user. */
    boolean isVisible(Session session, String kind, String name) {
        return find(kind, name).isPresent()
                && (session.isAdmin()
                        || (kind.equals("USER") && name.equals(session.user()))
                        || (kind.equals("ROLE")
                                && rolesBelow("ROLE", session.role()).contains(name))
                        || may(session.role(), "USAGE", kind, name)
                        || may(session.role(), "SELECT", kind, name));
    }

    /** A new object has no grants but its owner's, even if it replaces one. */
    synchronized void create(String kind, String name, Map<String, String> properties) {
        drop(kind, name);
        of(kind).put(name, new HashMap<>(properties));
        grants.add(new Grant("OWNERSHIP", kind, name, "ROLE", ADMIN, true));
    }

    synchronized void drop(String kind, String name) {
        of(kind).remove(name);
        grantsOn(kind, name).forEach(grants::remove);
    }

    synchronized void alter(String kind, String name, Map<String, String> properties) {
        requireNonNull(of(kind).get(name)).putAll(properties);
    }

    synchronized void grant(Grant grant) {
        if (grant.privilege().equals("OWNERSHIP")) {
            grantsOn(grant.kind(), grant.name()).stream()
                    .filter(old -> old.privilege().equals("OWNERSHIP"))
                    .forEach(grants::remove);
        }
        grants.add(grant);
    }

    synchronized void revoke(Grant grant) {
        grants.remove(grant);
    }

    synchronized List<Grant> grants(Predicate<Grant> wanted) {
        return grants.stream().filter(wanted).toList();
    }

    List<Grant> grantsOn(String kind, String name) {
        return grants(grant -> grant.kind().equals(kind) && grant.name().equals(name));
    }

    private Set<String> rolesBelow(String kind, String name) {
        Set<String> roles = new HashSet<>(kind.equals("ROLE") ? List.of("PUBLIC", name) : List.of("PUBLIC"));
        for (int known = 0; known < roles.size(); ) {
            known = roles.size();
            grants(grant -> grant.kind().equals("ROLE")
                            && grant.privilege().equals("USAGE")
                            && (grant.granteeKind().equals("ROLE")
                                    ? roles.contains(grant.grantee())
                                    : kind.equals("USER") && grant.grantee().equals(name)))
                    .forEach(grant -> roles.add(grant.name()));
        }
        return roles;
    }

    private Map<String, Map<String, String>> of(String kind) {
        return objects.computeIfAbsent(kind, any -> new TreeMap<>());
    }
}
