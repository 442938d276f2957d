package dev.sluice.admin.channels;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Permissions;
import dev.sluice.core.identity.Member;
import dev.sluice.core.notice.ChannelChecks;
import dev.sluice.core.registry.Registry;
import java.util.Optional;
import java.util.function.Supplier;

/** For admins. */
public record ChannelService(Supplier<Registry> registry, ChannelChecks checks) {
    /** Blocks until the channel has answered. */
    public ChannelChecks.TestResult sendTest(Member member, String name) {
        new Permissions(registry.get(), member).requireAdmin();
        return checks.sendTest(name).orElseThrow(() -> AdminException.notFound("channel", name));
    }

    public ChannelChecks.Status status(Member member, String name) {
        new Permissions(registry.get(), member).requireAdmin();
        return Optional.ofNullable(checks.statuses().get(name))
                .orElseThrow(() -> AdminException.notFound("channel", name));
    }
}
