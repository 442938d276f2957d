package dev.sluice.store.usage;

import dev.sluice.core.usage.Usage;
import java.util.List;

/** Calls that are alike. In a {@link Cell}, what its view does not tell apart is empty. */
record Series(String server, String tool, String userId, String user, String teams, String outcome, boolean sent) {
    Series ofAnybody() {
        return new Series(server, tool, "", "", "", outcome, sent);
    }

    Series ofAnyTool() {
        return new Series(server, "", userId, user, teams, "", sent);
    }

    Series endingAs(String otherOutcome, boolean otherSent) {
        return new Series(server, tool, userId, user, teams, otherOutcome, otherSent);
    }

    /** What the series does not tell apart has been settled by the choice of its view. */
    boolean matches(Usage.Filter filter) {
        return (filter.servers() == null || filter.servers().contains(server))
                && (filter.tool() == null || tool.isEmpty() || filter.tool().equals(tool))
                && (filter.user() == null || filter.user().equals(user))
                && (filter.userId() == null || filter.userId().equals(userId))
                && (filter.team() == null || user.isEmpty() || split(teams).contains(filter.team()));
    }

    static List<String> split(String teams) {
        return teams.isEmpty() ? List.of() : List.of(teams.split(","));
    }
}
