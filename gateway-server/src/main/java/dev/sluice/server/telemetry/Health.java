package dev.sluice.server.telemetry;

import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Alive means that the process answers. Ready means that it can also write its call log, without which it refuses calls. */
public final class Health {
    public static final Set<String> PATHS = Set.of("/healthz", "/readyz");

    private Health() {}

    public static List<Route> routes(BooleanSupplier storeIsHealthy) {
        return List.of(
                Route.get("/healthz", request -> Response.text(200, "ok")),
                Route.get(
                        "/readyz",
                        request -> storeIsHealthy.getAsBoolean()
                                ? Response.text(200, "ok")
                                : Response.text(503, "The store cannot be reached.")));
    }
}
