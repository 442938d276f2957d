package dev.sluice.server.wiring;

import dev.sluice.admin.activity.ActivityRoutes;
import dev.sluice.admin.activity.ActivityService;
import dev.sluice.admin.api.Api;
import dev.sluice.admin.api.ApiRoute;
import dev.sluice.admin.me.MeRoutes;
import dev.sluice.core.http.Route;
import dev.sluice.core.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The administrative services, and the API's route table on them. */
final class Administration {
    final List<Route> routes;

    Administration(Installation installation, Identities identities, Credentials credentials, Calls calls) {
        Supplier<Registry> registry = installation::registry;
        List<ApiRoute> table = new ArrayList<>();
        table.addAll(new MeRoutes(registry).routes());
        table.addAll(credentials.api);
        table.addAll(new ActivityRoutes(new ActivityService(registry, installation.activity())).routes());
        this.routes = new Api(identities.bearer, installation.store().revisions(), registry).routes(table);
    }
}
