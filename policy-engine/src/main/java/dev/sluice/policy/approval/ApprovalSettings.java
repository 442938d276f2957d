package dev.sluice.policy.approval;

import dev.sluice.core.change.StaleException;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.scope.ByServer;
import dev.sluice.policy.scope.Channels;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The {@code approvals} section, and what each server's entry says about holding calls. */
public record ApprovalSettings(ByServer<ApprovalPolicy> policies, Map<String, OfServer> servers, int maxPending) {
    static final Duration LONGEST_EXPIRY = Duration.ofDays(30);

    /**
     * What holds for every hold on one server.
     *
     * @param patience how long a repeated call waits for the decision
     * @param expiry how long a request waits for a decision, and then an unused grant for its call
     */
    public record OfServer(Duration patience, Duration expiry, List<String> channels) {}

    public static ApprovalSettings read(Section root, Registry registry, Channels channels) {
        return new ApprovalSettings(
                new ByServer<>(
                        root.named(
                                "approvals",
                                Values::name,
                                (name, policy) -> ApprovalPolicy.read(name, policy, registry, channels)),
                        ApprovalPolicy::reach,
                        registry),
                root.named(
                        "servers",
                        Values::name,
                        (name, server) -> new OfServer(
                                server.get("approval_wait", ApprovalSettings::patience, Duration.ofSeconds(25)),
                                server.get(
                                        "approval_expiry",
                                        written -> atMost(written, LONGEST_EXPIRY),
                                        Duration.ofHours(24)),
                                channels.notify(server))),
                root.section("max", max -> max.get("pending_approvals", Values.between(1, 1_000), 20)));
    }

    /** A server that has just been removed has no entry, and its calls are about to be decided again. */
    OfServer of(String server) {
        OfServer settings = servers.get(server);
        if (settings == null) {
            throw new StaleException();
        }
        return settings;
    }

    private static Duration patience(String written) {
        return written.strip().matches("0+ ?[a-z]{0,2}") ? Duration.ZERO : atMost(written, Duration.ofMinutes(15));
    }

    private static Duration atMost(String written, Duration longest) {
        Duration duration = Units.duration(written);
        if (duration.compareTo(longest) > 0) {
            throw new IllegalArgumentException("must be at most " + Units.format(longest));
        }
        return duration;
    }
}
