package dev.sluice.core.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What deciding a call brought to light.
 *
 * @param tables what its SQL reads, as far as a rule or a plan told
 * @param virtualServer the one that it came through
 * @param parentId the call that made it, such as a question whose SQL it runs
 */
public record CallFacts(
        @Nullable String approver,
        List<String> tables,
        @Nullable Long estimatedBytes,
        @Nullable String virtualServer,
        @Nullable Long parentId) {
    public static final CallFacts NONE = new CallFacts(null, List.of(), null, null, null);
}
