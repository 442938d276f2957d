package dev.sluice.snowflake.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.json.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What an account holds, as far as the session's role can see. Each question is asked once, and none needs a warehouse. */
public final class Inventory {
    private static final ObjectName PUBLIC = ObjectName.of("PUBLIC");

    private final SqlSession session;
    private final Map<String, List<SqlRow>> answers = new HashMap<>();

    public Inventory(SqlSession session) {
        this.session = session;
    }

    public static Inventory ofEmptyAccount() {
        return new Inventory(sql -> List.of());
    }

    /** The row that SHOW has for it. The kind is plural, as in {@code WAREHOUSES}. */
    public Optional<SqlRow> find(String kind, ObjectName name) {
        String within = name.parts().size() > 1 ? " IN DATABASE " + name.database() : "";
        return ask("SHOW %s LIKE %s%s"
                        .formatted(kind, ObjectName.literal(name.last().replace('\\', '_')), within))
                .stream()
                .filter(row -> row.get("name").equals(name.last()))
                .findFirst();
    }

    public List<SqlRow> all(String kind) {
        return ask("SHOW " + kind);
    }

    public List<SqlRow> describe(String kind, ObjectName name) {
        return ask("DESCRIBE %s %s".formatted(kind, name));
    }

    /** For the kinds that DESCRIBE gives a row for each property. Users and integrations name the value differently. */
    public Optional<SqlRow> properties(String kind, ObjectName name) {
        List<SqlRow> rows = describe(kind, name);
        SqlRow properties = new SqlRow();
        rows.forEach(row -> properties.with(row.get("property"), row.get("property_value") + row.get("value")));
        return rows.isEmpty() ? Optional.empty() : Optional.of(properties);
    }

    /** An MCP server's, without the version that Snowflake adds. */
    public Optional<JsonNode> specification(ObjectName server) {
        return describe("MCP SERVER", server).stream().findFirst().map(row -> {
            if (Json.readOrMissing(row.get("server_spec").getBytes(UTF_8)) instanceof ObjectNode specification) {
                return specification.without("version");
            }
            throw new AccountException("The specification of %s is not a JSON object.".formatted(server));
        });
    }

    public List<SqlRow> grantsOn(String object) {
        return ask("SHOW GRANTS ON " + object);
    }

    /** The roles that were granted it, or own its object. */
    public List<ObjectName> holders(Privilege privilege) {
        return grantsOn(privilege.object()).stream()
                .filter(grant -> Set.of(privilege.name(), "OWNERSHIP").contains(grant.get("privilege")))
                .filter(grant -> grant.get("granted_to").equals("ROLE"))
                .map(grant -> grant.name("grantee_name"))
                .distinct()
                .toList();
    }

    /** Those of a kind, {@code ROLE} or {@code USER}, that were granted the role itself. */
    public List<ObjectName> grantees(String kind, ObjectName role) {
        return ask("SHOW GRANTS OF ROLE " + role).stream()
                .filter(grant -> grant.get("granted_to").equals(kind))
                .map(grant -> grant.name("grantee_name"))
                .toList();
    }

    /** The names of the objects of a kind, such as {@code DATABASE_ROLE}, that the role itself may use. */
    public List<String> usableBy(ObjectName role, String kind) {
        return ask("SHOW GRANTS TO ROLE " + role).stream()
                .filter(grant -> grant.get("granted_on").equals(kind)
                        && grant.get("privilege").equals("USAGE"))
                .map(grant -> grant.get("name"))
                .toList();
    }

    /** Whether the role has it, also through the roles below it. */
    public boolean inherits(ObjectName role, Privilege privilege) {
        List<ObjectName> holders = holders(privilege);
        return holders.contains(role)
                || Stream.of(role, PUBLIC)
                        .flatMap(held -> hierarchy(held).stream())
                        .anyMatch(holders::contains);
    }

    /** The role, and every role below it. */
    public Set<ObjectName> hierarchy(ObjectName role) {
        Set<ObjectName> seen = new LinkedHashSet<>();
        Deque<ObjectName> next = new ArrayDeque<>(List.of(role));
        while (!next.isEmpty()) {
            ObjectName candidate = next.remove();
            if (seen.add(candidate)) {
                usableBy(candidate, "ROLE").forEach(below -> next.add(ObjectName.shown(below)));
            }
        }
        return seen;
    }

    private List<SqlRow> ask(String sql) {
        return answers.computeIfAbsent(sql, any -> {
            try {
                return session.run(sql);
            } catch (AccountException e) {
                if (e.isAboutAbsence()) {
                    return List.of();
                }
                throw e;
            }
        });
    }
}
