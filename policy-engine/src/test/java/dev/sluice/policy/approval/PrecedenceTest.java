package dev.sluice.policy.approval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.policy.scope.Reach;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PrecedenceTest {
    private static final String TOOL = "drop";

    @Property(seed = "4", tries = 500)
    void namedBeatsDestructiveBeatsAllAndTheStrictestOfThemHolds(
            @ForAll("policies") List<ApprovalPolicy> policies, @ForAll boolean destructive) {
        List<ApprovalPolicy> applicable = policies.stream()
                .filter(policy -> switch (policy.breadth()) {
                    case NAMED -> policy.reach().tools().contains(TOOL);
                    case DESTRUCTIVE -> destructive;
                    case ALL -> true;
                })
                .toList();

        List<ApprovalPolicy> winners = ApprovalPolicy.winners(policies, TOOL, destructive);

        assertThat(winners)
                .containsExactlyElementsOf(applicable.stream()
                        .filter(policy -> applicable.stream()
                                .noneMatch(other -> other.breadth().compareTo(policy.breadth()) < 0))
                        .toList());
        if (!winners.isEmpty()) {
            Terms terms = ApprovalPolicy.strictest(winners);
            assertThat(minutes(terms))
                    .isEqualTo(winners.stream()
                            .mapToLong(policy -> minutes(policy.terms()))
                            .min()
                            .orElseThrow());
            assertThat(terms.anyArguments())
                    .isEqualTo(
                            winners.stream().allMatch(policy -> policy.terms().anyArguments()));
        }
    }

    @Provide
    Arbitrary<List<ApprovalPolicy>> policies() {
        return Combinators.combine(
                        Arbitraries.of(ApprovalPolicy.Breadth.class),
                        Arbitraries.of(TOOL, "other"),
                        Arbitraries.of(0, 10, 30),
                        Arbitraries.of(true, false))
                .as((breadth, tool, minutes, anyArguments) -> new ApprovalPolicy(
                        "policy",
                        new Reach(Set.of(), breadth == ApprovalPolicy.Breadth.NAMED ? Set.of(tool) : Set.of()),
                        breadth,
                        new Terms(minutes == 0 ? null : Duration.ofMinutes(minutes), anyArguments),
                        List.of()))
                .list()
                .ofMaxSize(6);
    }

    private static long minutes(Terms terms) {
        return terms.window() == null ? 0 : terms.window().toMinutes();
    }
}
