package dev.sluice.admin.users;

import dev.sluice.core.activity.Actor;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.Json;
import dev.sluice.core.vault.GrantKey;
import dev.sluice.core.vault.OverrideStore;
import dev.sluice.core.vault.StoredOverride;
import dev.sluice.policy.approval.ApprovalQueue;
import dev.sluice.policy.approval.ApprovalRequest;
import dev.sluice.policy.approval.StoredRequest;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** What a user holds besides their ways of signing in. Blocks. */
public record Belongings(OverrideStore overrides, ApprovalQueue approvals) {
    /** Returns how many of each were ended, for the activity log. */
    ObjectNode end(User user, Actor actor) {
        List<StoredOverride> stored = overrides.all().stream()
                .filter(override -> override.user().id().equals(user.id()))
                .toList();
        stored.forEach(override -> overrides.remove(new GrantKey(user.id(), override.server())));

        List<ApprovalRequest> open = approvals.page(true, null, Integer.MAX_VALUE).stream()
                .filter(request -> request.stored().requester().id().equals(user.id()))
                .toList();
        for (ApprovalRequest request : open) {
            StoredRequest.State state = request.state() == StoredRequest.State.PENDING
                    ? StoredRequest.State.WITHDRAWN
                    : StoredRequest.State.REVOKED;
            approvals.close(request, state, actor.name(), "The requester was deactivated.");
        }
        return Json.object().put("overrides_deleted", stored.size()).put("approvals_closed", open.size());
    }
}
