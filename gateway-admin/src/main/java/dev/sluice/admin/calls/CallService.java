package dev.sluice.admin.calls;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Permissions;
import dev.sluice.admin.service.Slice;
import dev.sluice.core.identity.Member;
import dev.sluice.core.log.CallHistory;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.registry.Registry;
import java.util.function.Supplier;

/** Everybody reads their own calls, managers also those of their servers, and admins all. */
public final class CallService {
    private final Supplier<Registry> registry;
    private final CallHistory history;

    public CallService(Supplier<Registry> registry, CallHistory history) {
        this.registry = registry;
        this.history = history;
    }

    /** A manager gets other people's calls by naming the server. */
    public Slice<LoggedCall> list(Member member, CallHistory.Filter wanted, Paging paging) {
        Permissions may = new Permissions(registry.get(), member);
        String self = member.user().name();
        boolean seesAll = wanted.server() == null ? may.isAdmin() : may.manages(wanted.server());
        if (!seesAll && wanted.caller() != null && !wanted.caller().equals(self)) {
            throw AdminException.forbidden(
                    "Only admins, and managers who name their server, may read other people's calls.");
        }
        CallHistory.Filter filter = seesAll
                ? wanted
                : new CallHistory.Filter(
                        wanted.since(),
                        wanted.until(),
                        self,
                        wanted.server(),
                        wanted.tool(),
                        wanted.outcome(),
                        wanted.table());
        Slice<LoggedCall> slice =
                paging.newestFirst((id, limit) -> history.newestFirst(filter, id, limit), LoggedCall::id);
        // An email address may have been somebody else's before.
        return new Slice<>(
                slice.items().stream()
                        .filter(call -> isVisible(call, member, may))
                        .toList(),
                slice.next());
    }

    public LoggedCall get(Member member, long id) {
        return history.find(id)
                .filter(call -> isVisible(call, member, new Permissions(registry.get(), member)))
                .orElseThrow(() -> AdminException.notFound("call", Long.toString(id)));
    }

    private static boolean isVisible(LoggedCall call, Member member, Permissions may) {
        return call.entry().caller().id().equals(member.user().id())
                || may.manages(call.entry().server());
    }
}
