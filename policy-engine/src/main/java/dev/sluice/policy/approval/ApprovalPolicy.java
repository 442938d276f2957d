package dev.sluice.policy.approval;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Values;
import dev.sluice.core.registry.Registry;
import dev.sluice.policy.scope.Channels;
import dev.sluice.policy.scope.Reach;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One entry of {@code approvals}. */
public record ApprovalPolicy(String name, Reach reach, Breadth breadth, Terms terms, List<String> channels) {
    /** From the one that takes precedence. */
    public enum Breadth {
        NAMED,
        DESTRUCTIVE,
        ALL
    }

    private enum Covers {
        SAME_ARGUMENTS,
        ANY_ARGUMENTS
    }

    static ApprovalPolicy read(String name, Section policy, Registry registry, Channels channels) {
        List<String> tools = policy.list("tools", Values::text);
        if (tools.isEmpty()) {
            throw policy.has("tools")
                    ? policy.error("tools", "must name tools, or be 'destructive' or 'all'")
                    : policy.missing("tools");
        }
        Breadth breadth = Stream.of(Breadth.DESTRUCTIVE, Breadth.ALL)
                .filter(keyword -> tools.size() == 1 && keyword.name().equalsIgnoreCase(tools.get(0)))
                .findFirst()
                .orElse(Breadth.NAMED);
        return new ApprovalPolicy(
                name,
                breadth == Breadth.NAMED
                        ? Reach.read(policy, registry)
                        : new Reach(Reach.servers(policy, registry), Set.of()),
                breadth,
                new Terms(
                        policy.get("valid_for", ApprovalPolicy::window, Optional.<Duration>empty())
                                .orElse(null),
                        policy.get("covers", Values.oneOf(Covers.class), Covers.SAME_ARGUMENTS)
                                == Covers.ANY_ARGUMENTS),
                channels.notify(policy));
    }

    /** Those of the narrowest breadth that are about the tool. */
    static List<ApprovalPolicy> winners(List<ApprovalPolicy> policies, String tool, boolean destructive) {
        for (Breadth breadth : Breadth.values()) {
            List<ApprovalPolicy> matching = policies.stream()
                    .filter(policy -> policy.breadth == breadth && policy.reach.includesTool(tool))
                    .toList();
            if (!matching.isEmpty() && (destructive || breadth != Breadth.DESTRUCTIVE)) {
                return matching;
            }
        }
        return List.of();
    }

    static Terms strictest(List<ApprovalPolicy> winners) {
        return winners.stream()
                .map(ApprovalPolicy::terms)
                .reduce(Terms::orStricter)
                .orElse(Terms.STRICTEST);
    }

    private static Optional<Duration> window(String written) {
        try {
            return written.strip().equalsIgnoreCase("once") ? Optional.empty() : Optional.of(Units.duration(written));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("must be 'once', or a window such as 10m", e);
        }
    }
}
