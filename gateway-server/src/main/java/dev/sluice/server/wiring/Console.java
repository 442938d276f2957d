package dev.sluice.server.wiring;

import dev.sluice.admin.console.PageRoute;
import dev.sluice.core.http.Route;
import java.util.ArrayList;
import java.util.List;

/** The pages of the web console, on the same services as the API. */
final class Console {
    private Console() {}

    static List<Route> routes(Installation installation, Identities identities, Administration services) {
        List<PageRoute> pages = new ArrayList<>();
        return new Doorway(identities.sessions, installation::registry, installation.store().revisions()).routes(pages);
    }
}
