package dev.sluice.store.usage;

import dev.sluice.core.usage.Grain;

/**
 * A piece of the roll-ups. Each call is counted in a few views, so that no question has to read much. A view's series are
 * packed into a few cells for each stretch of time, so that ten thousand users do not make ten thousand writes.
 */
record Cell(Grain grain, String view, long at, int shard) {
    /** By server, tool and outcome, as is the view of one team. */
    static final String EVERYBODY = "all";

    /** By all that tells series apart. */
    static final String USERS = "users";

    /** By server and user, as is the view of one tool. */
    static final String SPENDERS = "spenders";

    private static final int SHARDS = 64;

    static Cell of(Grain grain, String view, long at, Series series) {
        return new Cell(grain, view, at, shardOf(series.user().isEmpty() ? series.server() : series.user()));
    }

    static String ofTeam(String name) {
        return "team:" + name;
    }

    static String spendersOn(String tool) {
        return "tool:" + tool;
    }

    static int shardOf(String name) {
        return Math.floorMod(name.hashCode(), SHARDS);
    }
}
