package dev.sluice.admin.console.policies;

import static dev.sluice.admin.console.policies.Field.Type.CHOICE;
import static dev.sluice.admin.console.policies.Field.Type.CODE;
import static dev.sluice.admin.console.policies.Field.Type.LIST;
import static dev.sluice.admin.console.policies.Field.Type.LIST_OR_WORD;
import static dev.sluice.admin.console.policies.Field.Type.NUMBER;
import static dev.sluice.admin.console.policies.Field.Type.PATTERNS;
import static dev.sluice.admin.console.policies.Field.Type.SECRET;
import static dev.sluice.admin.console.policies.Field.Type.TEXT;

import dev.sluice.admin.config.EntryKind;
import dev.sluice.admin.config.EntryKinds;
import dev.sluice.admin.console.Link;
import dev.sluice.admin.service.AdminException;
import dev.sluice.core.config.Values;
import dev.sluice.policy.budget.Every;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The form of each section. The configuration's own validator checks what is typed. */
public record PolicyForm(String section, String purpose, List<Field> common) {
    private static final Field SERVERS = Field.of("servers", "Servers", LIST, "Apart by commas. Empty for all.");
    private static final Field TOOLS = Field.of("tools", "Tools", LIST, "By the upstream's names. Empty for all.");
    private static final Field USERS =
            Field.of("users", "People", LIST, "Emails, team:NAME or account:NAME. Empty for everybody.");
    private static final Field NOTIFY = Field.of("notify", "Notify", LIST, "Names of channels.");
    private static final Field MODE = Field.of(
            "mode",
            "Mode",
            CHOICE,
            "By default it is enforced. A report only notes in the call log what would have happened.",
            "",
            "report");
    private static final Field URL = Field.of("url", "URL", SECRET, "");
    private static final Field ALLOW_HTTP =
            Field.of("allow_http", "Allow plain HTTP", CHOICE, "By default, only to loopback.", "", "true");

    static final List<PolicyForm> ALL = List.of(
            new PolicyForm(
                    "approvals",
                    "An approval policy holds calls until a person decides.",
                    List.of(
                            SERVERS,
                            Field.of(
                                    "tools",
                                    "Tools",
                                    LIST_OR_WORD,
                                    "The upstream's names, or “destructive”, or “all”.",
                                    "destructive",
                                    "all"),
                            Field.of("valid_for", "Valid for", TEXT, "One call by default, or a window such as 10m."),
                            Field.of(
                                    "covers",
                                    "Covers",
                                    CHOICE,
                                    "By default, the same arguments only.",
                                    "",
                                    "any_arguments"),
                            NOTIFY)),
            new PolicyForm(
                    "rules",
                    "A rule refuses or holds calls by their arguments, SQL or cost.",
                    List.of(
                            SERVERS,
                            TOOLS,
                            Field.of(
                                    "when",
                                    "When",
                                    CODE,
                                    "CEL, on caller, teams, server, tool, args, sql and cost. For example: sql.select_star && !sql.has_limit"),
                            Field.of(
                                    "then",
                                    "Then",
                                    CHOICE,
                                    "To approve is to hold the call for an approver.",
                                    "deny",
                                    "approve"),
                            Field.of("message", "Message", TEXT, "Tells the agent what to do instead."),
                            MODE)),
            new PolicyForm(
                    "limits",
                    "A limit caps how many calls are made in a while, or at once.",
                    List.of(
                            SERVERS,
                            TOOLS,
                            USERS,
                            Field.of("per", "Per", CHOICE, "By default, each user.", "", "team", "tool", "server"),
                            Field.of("calls", "Calls", NUMBER, "How many in each window."),
                            Field.of("every", "Every", TEXT, "The window, such as 1m."),
                            Field.of("concurrent", "At once", NUMBER, "In place of calls and a window."),
                            MODE)),
            new PolicyForm(
                    "budgets",
                    "A budget caps the estimated bytes or credits of SQL.",
                    List.of(
                            SERVERS,
                            TOOLS,
                            USERS,
                            Field.of("per", "Per", CHOICE, "By default, each user.", "", "team", "server"),
                            Field.of("scanned", "Scanned", TEXT, "A size, such as 5TB."),
                            Field.of(
                                    "credits",
                                    "Credits",
                                    NUMBER,
                                    "In place of a size. The server needs a warehouse size."),
                            Field.of(
                                    "every",
                                    "Every",
                                    CHOICE,
                                    "",
                                    Stream.of(Every.values()).map(Values::label).toArray(String[]::new)),
                            Field.of(
                                    "time_zone", "Time zone", TEXT, "Whose midnight resets it, such as Europe/Berlin."),
                            Field.of(
                                    "unknown_cost",
                                    "Unknown cost",
                                    TEXT,
                                    "The size that a statement with no estimate counts as."),
                            NOTIFY)),
            new PolicyForm(
                    "guardrails",
                    "A guardrail masks or blocks sensitive values in arguments and results.",
                    List.of(
                            SERVERS,
                            TOOLS,
                            Field.of("check", "Check", CHOICE, "By default, both.", "", "arguments", "results"),
                            Field.of(
                                    "detect",
                                    "Detect",
                                    LIST,
                                    "Any of email, phone, card, ssn, iban, es_id and secret."),
                            Field.of(
                                    "patterns",
                                    "Patterns",
                                    PATTERNS,
                                    "One on each line, in RE2 syntax. For example: employee: EMP-\\d{6}"),
                            Field.of("columns", "Columns", LIST, "Names of result columns, such as salary or *_dob."),
                            Field.of("then", "Then", CHOICE, "By default, mask.", "", "block", "report"))),
            new PolicyForm("channels", "A channel tells people of held calls and budgets.", List.of()));

    private static final Map<String, List<Field>> CHANNELS = Map.of(
            "slack", List.of(URL, ALLOW_HTTP),
            "teams", List.of(URL, ALLOW_HTTP),
            "webhook", List.of(URL, Field.of("secret", "Signing secret", SECRET, "Optional."), ALLOW_HTTP),
            "pagerduty",
                    List.of(
                            Field.of("routing_key", "Routing key", SECRET, "Of an Events API v2 integration."),
                            Field.of("url", "URL", SECRET, "Only if it is not PagerDuty's usual one.")),
            "email",
                    List.of(
                            Field.of("host", "Mail server", TEXT, ""),
                            Field.of("port", "Port", NUMBER, "By default, the usual one for the kind of TLS."),
                            Field.of(
                                    "tls",
                                    "TLS",
                                    CHOICE,
                                    "By default, chosen by the port and the host.",
                                    "",
                                    "starttls",
                                    "implicit",
                                    "none"),
                            Field.of("username", "Username", TEXT, ""),
                            Field.of("password", "Password", SECRET, ""),
                            Field.of("from", "From", TEXT, ""),
                            Field.of("to", "To", LIST, "Addresses, apart by commas.")));

    public static List<PolicyForm> all() {
        return ALL;
    }

    static PolicyForm of(String section) {
        return ALL.stream()
                .filter(form -> form.section.equals(section))
                .findFirst()
                .orElseThrow(() -> AdminException.notFound("page", section));
    }

    public EntryKind kind() {
        return EntryKinds.of(section).orElseThrow();
    }

    public boolean isChannel() {
        return section.equals("channels");
    }

    /** A new channel's type is chosen first, since its fields depend on it. */
    public List<String> types() {
        return isChannel() ? CHANNELS.keySet().stream().sorted().toList() : List.of();
    }

    public List<Field> fields(JsonNode settings) {
        return isChannel()
                ? CHANNELS.getOrDefault(settings.path("type").asString("").toLowerCase(Locale.ROOT), List.of())
                : common;
    }

    public Link link(String... below) {
        return Link.to(
                Stream.concat(Stream.of("policies", section), Stream.of(below)).toArray(String[]::new));
    }
}
