package dev.sluice.snowflake.account;

import java.util.List;

/**
 * A privilege on one object.
 *
 * @param object its type and name, as GRANT writes them
 */
public record Privilege(String name, String object) {
    public static Privilege usage(String type, Object name) {
        return new Privilege("USAGE", type + " " + name);
    }

    /** What a role needs before it can use anything in that object's schema. */
    public static List<Privilege> toReach(ObjectName object) {
        return List.of(usage("DATABASE", object.database()), usage("SCHEMA", object.schema()));
    }

    public String grantTo(ObjectName role) {
        return "GRANT %s TO ROLE %s".formatted(this, role);
    }

    @Override
    public String toString() {
        return name + " ON " + object;
    }
}
