package dev.sluice.snowflake.setup;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.snowflake.account.ObjectName;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Where Sluice calls from. Its policy goes on the integration alone, so it cannot lock anybody out of the account. */
public record NetworkRule(ObjectName name, ObjectName policy, Type type, Set<String> addresses) {
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])";
    private static final Pattern RANGE = Pattern.compile("(%s\\.){3}%1$s(/(3[0-2]|[12]?[0-9]))?".formatted(OCTET));
    private static final Pattern ENDPOINT = Pattern.compile("[\\w-]{1,64}");

    public enum Type {
        IPV4,
        AWSVPCEID,
        AZURELINKID,
        GCPPSCID
    }

    static NetworkRule read(Section rule, ObjectName server, ObjectName integration) {
        Type type = rule.get("type", Values.oneOf(Type.class), Type.IPV4);
        List<String> addresses = rule.list("addresses", written -> address(type, written.strip()));
        if (addresses.isEmpty()) {
            throw rule.missing("addresses");
        }
        return of(server, integration, type, addresses);
    }

    public static NetworkRule of(ObjectName server, ObjectName integration, Type type, List<String> addresses) {
        return new NetworkRule(
                server.schema().child(integration.last() + "_RULE"),
                ObjectName.of(integration.last() + "_POLICY"),
                type,
                new TreeSet<>(addresses));
    }

    private static String address(Type type, String written) {
        if (!(type == Type.IPV4 ? RANGE : ENDPOINT).matcher(written).matches()) {
            throw new IllegalArgumentException(
                    type == Type.IPV4
                            ? "must be an IPv4 address or range, as in 203.0.113.7 or 203.0.113.0/28"
                            : "must be the id of a private endpoint");
        }
        return written;
    }

    public String define() {
        return "CREATE OR ALTER NETWORK RULE %s TYPE = %s VALUE_LIST = (%s) MODE = INGRESS"
                .formatted(
                        name, type, addresses.stream().map(ObjectName::literal).collect(Collectors.joining(", ")));
    }

    public String createPolicy() {
        return "CREATE NETWORK POLICY IF NOT EXISTS %s %s".formatted(policy, allowedRules());
    }

    String allowedRules() {
        return "ALLOWED_NETWORK_RULE_LIST = (%s)".formatted(ObjectName.literal(name.toString()));
    }

    public String attachTo(ObjectName integration) {
        return "ALTER SECURITY INTEGRATION %s SET NETWORK_POLICY = %s"
                .formatted(integration, ObjectName.literal(policy.toString()));
    }
}
