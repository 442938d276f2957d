package dev.sluice.admin.console.metrics;

import dev.sluice.admin.console.Link;
import dev.sluice.admin.usage.Figures;
import dev.sluice.core.json.Json;
import dev.sluice.core.log.LoggedCall;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Visible;
import java.util.Optional;

/** A logged call, as lists show it. */
public final class CallWords {
    private static final int GIST = 140;

    private CallWords() {}

    public static Link link(long id) {
        return Link.to("calls", Long.toString(id));
    }

    /** The class of its badge. */
    public static String tone(Outcome outcome) {
        return switch (Figures.Kind.of(outcome)) {
            case FINE -> outcome == Outcome.OK ? "good" : "";
            case FAILED -> "bad";
            case STOPPED -> "warn";
        };
    }

    public static Optional<String> sql(LoggedCall call) {
        return Json.MAPPER.readTree(call.entry().arguments()).path("sql").stringValueOpt();
    }

    /** The start of its SQL, or else of its arguments. */
    public static String gist(LoggedCall call) {
        return Visible.of(Excerpt.of(sql(call).orElse(call.entry().arguments()), GIST));
    }
}
