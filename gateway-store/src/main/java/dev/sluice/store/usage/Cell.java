package dev.sluice.store.usage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.usage.Grain;
import java.util.UUID;

/** A row of the roll-ups. Each call is counted in a few views, so that no question has to read many rows. */
record Cell(Grain grain, String view, long at, Series series) {
    /** By server, tool and outcome, as are the views of one user and one team. */
    static final String EVERYBODY = "all";

    /** By server and user, as is the view of one tool. */
    static final String SPENDERS = "spenders";

    static String ofUser(String name) {
        return "user:" + name;
    }

    static String ofTeam(String name) {
        return "team:" + name;
    }

    static String spendersOn(String tool) {
        return "tool:" + tool;
    }

    /** Stands for the series in the primary key, which names of any length would not fit. */
    long seriesKey() {
        String text = String.join(
                "\0",
                series.server(),
                series.tool(),
                series.userId(),
                series.user(),
                series.teams(),
                series.outcome(),
                Boolean.toString(series.sent()));
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getLeastSignificantBits();
    }
}
