package dev.sluice.server.wiring;

import dev.sluice.admin.api.Api;
import dev.sluice.server.http.Endpoint;
import dev.sluice.server.http.Exchange;
import dev.sluice.server.http.Router;
import dev.sluice.server.http.Site;
import org.jspecify.annotations.Nullable;

/** Gives the API all paths under its prefix, so that the listener's own refusals there are in its form too. */
record ApiSite(Router api, Site rest) implements Site {
    @Override
    public Endpoint endpoint(String path) {
        return path.startsWith(Api.PREFIX) ? api : rest.endpoint(path);
    }

    @Override
    public @Nullable String objection(Exchange exchange) {
        return rest.objection(exchange);
    }

    @Override
    public int maxBodyBytes() {
        return rest.maxBodyBytes();
    }
}
