package dev.sluice.distribution.admin;

import java.util.List;
import java.util.function.Function;

/** Rows for {@link EveryRouteTest}, which finds each public class under {@code dev.sluice.distribution} that implements this. */
public interface RouteRows {
    List<Row> rows();

    /**
     * One route, and what each role gets from it.
     *
     * @param route as the OpenAPI document has it, without the prefix
     * @param statuses for an admin, a manager, an approver, a user and a stranger
     * @param attempt sets up afresh for each try, since a try may use up what it acts on
     */
    record Row(String route, String statuses, Function<World, Attempt> attempt) {
        @Override
        public String toString() {
            return route;
        }
    }

    /** The body and the version may be null. */
    record Attempt(String path, String body, String version) {
        public static Attempt at(String path) {
            return new Attempt(path, null, null);
        }

        /** On the current version of an entry, at a path below it. */
        public static Attempt on(World world, String entry, String below, String body) {
            return new Attempt(entry + below, body, world.admin.version(entry));
        }
    }
}
