package dev.sluice.snowflake.setup;

import dev.sluice.core.json.Json;
import dev.sluice.snowflake.account.Inventory;
import dev.sluice.snowflake.account.ObjectName;
import dev.sluice.snowflake.account.SqlRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Writes an MCP server's specification as YAML that nothing in it can break out of. */
public final class Specification {
    private static final Pattern PLAIN_KEY =
            Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z_]\\w*");

    /** Two dollar signs would end the SQL string, and YAML takes the rest for line breaks or refuses them. */
    private static final Pattern UNSAFE = Pattern.compile("\\$(?=\\$)|[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Cn}\\p{Zl}\\p{Zp}]");

    private Specification() {}

    static String create(ObjectName server, JsonNode specification) {
        return statement("CREATE MCP SERVER IF NOT EXISTS", server, specification);
    }

    /** There is no ALTER, and replacing drops every grant, so those that exist are made again. Ownership goes last. */
    public static List<String> replace(ObjectName server, JsonNode specification, Inventory account) {
        String object = "MCP SERVER " + server;
        return Stream.concat(
                        Stream.of(statement("CREATE OR REPLACE MCP SERVER", server, specification)),
                        account.grantsOn(object).stream()
                                .sorted(Comparator.comparing(Specification::isOwnership))
                                .map(grant -> restore(grant, server)))
                .toList();
    }

    private static String restore(SqlRow grant, ObjectName server) {
        String kind = grant.get("granted_to").replace('_', ' ');
        String name = grant.get("grantee_name");
        ObjectName grantee = kind.equals("DATABASE ROLE")
                ? server.database()
                        .child(ObjectName.shown(name.substring(name.indexOf('.') + 1))
                                .last())
                : ObjectName.shown(name);
        String option = grant.isTrue("grant_option") ? " WITH GRANT OPTION" : "";
        return "GRANT %s ON MCP SERVER %s TO %s %s%s"
                .formatted(
                        grant.get("privilege"),
                        server,
                        kind,
                        grantee,
                        isOwnership(grant) ? " COPY CURRENT GRANTS" : option);
    }

    private static boolean isOwnership(SqlRow grant) {
        return grant.get("privilege").equals("OWNERSHIP");
    }

    private static String statement(String command, ObjectName server, JsonNode specification) {
        return "%s %s FROM SPECIFICATION $$\n%s\n$$"
                .formatted(command, server, String.join("\n", lines(specification)));
    }

    private static List<String> lines(JsonNode value) {
        if (value.isEmpty()) {
            return List.of(scalar(value));
        }
        List<String> lines = new ArrayList<>();
        if (value.isArray()) {
            for (JsonNode item : value) {
                List<String> own = lines(item);
                lines.add("- " + own.get(0));
                own.stream().skip(1).forEach(line -> lines.add("  " + line));
            }
        }
        value.forEachEntry((name, member) -> {
            String key = PLAIN_KEY.matcher(name).matches() ? name : scalar(Json.MAPPER.stringNode(name));
            if (member.isEmpty()) {
                lines.add(key + ": " + scalar(member));
            } else {
                lines.add(key + ":");
                lines(member).forEach(line -> lines.add("  " + line));
            }
        });
        return lines;
    }

    /** JSON's scalars and empty containers are YAML's too. */
    private static String scalar(JsonNode value) {
        return UNSAFE.matcher(value.toString()).replaceAll(found -> {
            int character = found.group().codePointAt(0);
            return Character.isBmpCodePoint(character)
                    ? "\\\\u%04X".formatted(character)
                    : "\\\\U%08X".formatted(character);
        });
    }
}
