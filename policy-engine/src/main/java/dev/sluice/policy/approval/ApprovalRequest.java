package dev.sluice.policy.approval;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.call.ToolCall;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.identity.Principals;
import dev.sluice.core.identity.User;
import dev.sluice.core.pause.Pause;
import dev.sluice.core.registry.Registry;
import java.net.URI;
import java.util.stream.Stream;

/** A request with its case opened, as it stands at one moment. */
public record ApprovalRequest(StoredRequest stored, Case details, StoredRequest.State state) {
    public String id() {
        return stored.id();
    }

    /** The server's approvers, or the admins if it has none. */
    public static Principals approvers(Registry registry, String server) {
        return registry.server(server)
                .map(found -> found.access().approvers())
                .filter(approvers -> !approvers.isEmpty())
                .orElse(registry.directory().admins());
    }

    public static URI link(PublicUrl publicUrl, String id) {
        return publicUrl.resolve("/approvals/" + id);
    }

    public boolean isRequestedBy(User user) {
        return stored.requester().id().equals(user.id());
    }

    boolean is(StoredRequest.State wanted, ToolCall call) {
        return state == wanted && isFor(call);
    }

    boolean isFor(ToolCall call) {
        return stored.server().equals(call.server().name()) && stored.tool().equals(call.toolName());
    }

    /** Whether the pause would have stopped the call: at its server or a virtual one, as itself or as what led to it. */
    boolean isUnder(Pause pause) {
        Case.Origin origin = details.origin();
        return Stream.of(stored.server(), requireNonNullElse(details.virtualServer(), stored.server()))
                .anyMatch(server -> pause.covers(server, stored.tool(), stored.requester())
                        || (origin != null && pause.covers(server, origin.tool(), stored.requester())));
    }
}
