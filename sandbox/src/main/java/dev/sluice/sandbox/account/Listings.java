package dev.sluice.sandbox.account;

import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.http.Secrets;
import dev.sluice.sandbox.warehouse.Rows;
import dev.sluice.sandbox.warehouse.SqlFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SHOW and DESCRIBE, for what one session may see. */
record Listings(Account account, Session session) {
    static final String SECRET = "OAUTH_CLIENT_SECRET";

    Rows show(Words words) {
        if (words.accept("GRANTS")) {
            return grants(words);
        }
        String kind = words.kind("S");
        Pattern like = Pattern.compile(
                words.accept("LIKE")
                        ? Pattern.quote(words.value()).replace("_", "\\E.\\Q").replace("%", "\\E.*\\Q")
                        : ".*",
                Pattern.CASE_INSENSITIVE);
        String within = words.accept("IN DATABASE") ? visible("DATABASE", words) + "." : "";
        words.expectEnd();
        return table(account.names(kind).stream()
                .filter(name -> name.startsWith(within)
                        && like.matcher(name.substring(within.length())).matches())
                .filter(name -> account.isVisible(session, kind, name))
                .map(name -> row(kind, name, name.substring(within.length()))));
    }

    Rows describe(Words words) {
        String kind = words.kind("");
        String name = visible(kind, words);
        Map<String, String> row = row(kind, name, name.substring(name.lastIndexOf('.') + 1));
        return switch (kind) {
            case "USER" -> properties(row, "property", "value");
            case "SECURITY INTEGRATION" -> properties(row, "property", "property_value");
            case "NETWORK POLICY" -> properties(row, "name", "value");
            default -> table(Stream.of(row));
        };
    }

    Rows clientSecrets(Words words) {
        String name = words.value();
        words.expectEnd();
        if (!account.isVisible(session, "SECURITY INTEGRATION", name)) {
            throw absent("Integration", name);
        }
        UnaryOperator<String> property = key -> account.property("SECURITY INTEGRATION", name, key);
        return Rows.single(
                "SYSTEM$SHOW_OAUTH_CLIENT_SECRETS",
                Json.object(
                                "OAUTH_CLIENT_SECRET_2",
                                Secrets.random(),
                                SECRET,
                                property.apply(SECRET),
                                "OAUTH_CLIENT_ID",
                                property.apply("OAUTH_CLIENT_ID"))
                        .toString());
    }

    static SqlFailure absent(String kind, String name) {
        return SqlFailure.compilation("%s '%s' does not exist or not authorized.".formatted(kind, name));
    }

    private Rows grants(Words words) {
        String preposition = words.value();
        String kind = words.kind("");
        String name = visible(kind, words);
        List<Account.Grant> grants = switch (preposition) {
            case "ON" -> account.grantsOn(kind, name);
            case "OF" ->
                account.grantsOn(kind, name).stream()
                        .filter(grant -> grant.privilege().equals("USAGE"))
                        .toList();
            case "TO" ->
                account.grants(grant ->
                        grant.granteeKind().equals(kind) && grant.grantee().equals(name));
            default -> throw words.unexpected();
        };
        return table(grants.stream()
                .map(grant -> Map.of(
                        "privilege", grant.privilege(),
                        "granted_on", grant.kind().replace(' ', '_'),
                        "name", grant.name(),
                        "granted_to", grant.granteeKind(),
                        "grantee_name", grant.grantee(),
                        "grant_option", String.valueOf(grant.withOption()))));
    }

    private String visible(String kind, Words words) {
        String name = words.name();
        words.expectEnd();
        if (!account.isVisible(session, kind, name)) {
            throw absent(kind, name);
        }
        return name;
    }

    private Map<String, String> row(String kind, String name, String shortName) {
        Map<String, String> row = new TreeMap<>(Map.of("name", shortName));
        account.find(kind, name)
                .orElseThrow()
                .forEach((property, value) -> row.put(
                        property.toLowerCase(Locale.ROOT),
                        value.isEmpty()
                                ? "null"
                                : value.matches("TRUE|FALSE") ? value.toLowerCase(Locale.ROOT) : value));
        row.remove(SECRET.toLowerCase(Locale.ROOT));
        if (kind.equals("WAREHOUSE")) {
            row.put("state", "SUSPENDED");
        }
        return row;
    }

    private static Rows properties(Map<String, String> row, String key, String value) {
        return table(row.entrySet().stream()
                .map(cell -> Map.of(key, cell.getKey().toUpperCase(Locale.ROOT), value, cell.getValue())));
    }

    private static Rows table(Stream<Map<String, String>> found) {
        List<Map<String, String>> rows = found.toList();
        Set<String> columns =
                rows.isEmpty() ? Set.of("name") : new TreeSet<>(rows.get(0).keySet());
        List<List<@Nullable String>> data = new ArrayList<>();
        for (Map<String, String> row : rows) {
            List<@Nullable String> cells = new ArrayList<>();
            columns.forEach(column -> cells.add(row.get(column)));
            data.add(cells);
        }
        return new Rows(
                columns.stream()
                        .map(name -> new Rows.Column(16_777_216, name, true, 0, 0, "text"))
                        .toList(),
                data);
    }
}
