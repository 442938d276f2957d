package dev.sluice.admin.activity;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Paging;
import dev.sluice.admin.service.Permissions;
import dev.sluice.admin.service.Slice;
import dev.sluice.core.activity.ActivityLog;
import dev.sluice.core.identity.Member;
import dev.sluice.core.registry.Registry;
import java.util.function.Supplier;

/** Admins read all of the activity log, and managers what concerns a server of theirs. */
public final class ActivityService {
    private final Supplier<Registry> registry;
    private final ActivityLog log;

    public ActivityService(Supplier<Registry> registry, ActivityLog log) {
        this.registry = registry;
        this.log = log;
    }

    public Slice<ActivityLog.Entry> list(Member member, ActivityLog.Filter filter, Paging paging) {
        Permissions may = new Permissions(registry.get(), member);
        if (filter.server() == null) {
            may.requireAdmin();
        } else if (!may.isAdmin()) {
            may.managedServer(filter.server());
        }
        return paging.newestFirst((id, limit) -> log.newestFirst(filter, id, limit), ActivityLog.Entry::id);
    }

    public ActivityLog.Entry get(Member member, long id) {
        Permissions may = new Permissions(registry.get(), member);
        return log.newestFirst(new ActivityLog.Filter(null, null, null, null), id + 1, 1).stream()
                .filter(entry -> entry.id() == id)
                .filter(entry -> may.manages(requireNonNullElse(entry.activity().server(), "")))
                .findFirst()
                .orElseThrow(() -> AdminException.notFound("change", Long.toString(id)));
    }
}
