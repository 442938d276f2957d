package dev.sluice.store.usage;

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

    static List<String> split(String teams) {
        return teams.isEmpty() ? List.of() : List.of(teams.split(","));
    }
}
