package dev.sluice.policy.approval;

import dev.sluice.core.call.Hold;
import dev.sluice.core.call.ToolCall;
import dev.sluice.core.connector.Login;
import dev.sluice.core.crypto.Canonical;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.sql.Estimate;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that an approver decides on, except the arguments themselves. It is stored encrypted.
 *
 * @param destination digests where the server is, so that a grant does not follow its name elsewhere
 * @param summary the arguments without secrets and cut short, for those who may not see them whole
 * @param sqlArgument the name of the argument that is a statement, if one is
 * @param virtualServer the one that the call came through, if any
 * @param tokenId of the personal access token that the call was made with, if it was
 */
public record Case(
        String destination,
        Login login,
        String argumentsDigest,
        List<Hold> holds,
        Terms terms,
        String summary,
        @Nullable String sqlArgument,
        List<String> tables,
        @Nullable Estimate estimate,
        @Nullable Origin origin,
        Set<String> channels,
        @Nullable String virtualServer,
        @Nullable String tokenId) {

    /**
     * The call that generated these arguments, and what it answered.
     *
     * @param key digests that call's tool and arguments
     */
    public record Origin(long callId, String tool, String key, String result) {
        static String keyOf(ToolCall call) {
            return Digests.sha256(call.toolName() + "\n" + Canonical.digest(call.arguments()));
        }
    }

    /** Whether approving this lets that call through: the same login and place, no new reason, and the same arguments. */
    boolean covers(Case call) {
        return hasSameCircumstances(call) && (terms.anyArguments() || argumentsDigest.equals(call.argumentsDigest));
    }

    boolean isRepeatedBy(Case call) {
        return hasSameCircumstances(call) && argumentsDigest.equals(call.argumentsDigest);
    }

    /** Reasons and tables come from the arguments too, and go wherever the summary does. */
    Case asShown(String shownArguments, UnaryOperator<String> screen) {
        return new Case(
                destination,
                login,
                argumentsDigest,
                holds.stream()
                        .map(hold -> new Hold(hold.key(), screen.apply(hold.reason())))
                        .toList(),
                terms,
                shownArguments,
                sqlArgument,
                tables.stream().map(screen).toList(),
                estimate,
                origin,
                channels,
                virtualServer,
                tokenId);
    }

    private boolean hasSameCircumstances(Case call) {
        return destination.equals(call.destination)
                && login.equals(call.login)
                && call.holds.stream()
                        .allMatch(hold ->
                                holds.stream().anyMatch(shown -> shown.key().equals(hold.key())));
    }
}
