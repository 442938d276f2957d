package dev.sluice.admin.config;

import dev.sluice.admin.api.Shape;
import java.util.List;
import java.util.Optional;

/** One row here gives a section its routes, its place in the export and its lines in the activity log. */
public final class EntryKinds {
    public static final EntryKind SERVERS = new EntryKind("servers", "server", EntryShapes.SERVER)
            .sharedBy(ManagerRights.SERVERS)
            .withSecrets(new ServerSecrets());

    public static final EntryKind SERVER_GROUPS = new EntryKind(
                    "server_groups", "server group", EntryShapes.SERVER_GROUP)
            .sharedBy(ManagerRights.SERVER_GROUPS);

    public static final EntryKind VIRTUAL_SERVERS = new EntryKind(
                    "virtual_servers", "virtual server", EntryShapes.VIRTUAL_SERVER)
            .sharedBy(new VirtualServerRights());

    public static final List<EntryKind> ALL = List.of(
            SERVERS,
            SERVER_GROUPS,
            new EntryKind("channels", "channel", EntryShapes.CHANNEL).withSecrets(new ChannelSecrets()),
            VIRTUAL_SERVERS,
            new EntryKind("approvals", "approval policy", PolicyShapes.APPROVAL),
            new EntryKind("rules", "rule", PolicyShapes.RULE),
            new EntryKind("limits", "limit", PolicyShapes.LIMIT),
            new EntryKind("budgets", "budget", PolicyShapes.BUDGET),
            new EntryKind("guardrails", "guardrail", PolicyShapes.GUARDRAIL).withSecrets(new GuardrailSecrets()),
            new EntryKind("teams", "team", EntryShapes.TEAM),
            new EntryKind("accounts", "account", Shape.object("Empty: an account is its name.")).listed());

    private EntryKinds() {}

    public static Optional<EntryKind> of(String section) {
        return ALL.stream().filter(kind -> kind.section().equals(section)).findFirst();
    }
}
