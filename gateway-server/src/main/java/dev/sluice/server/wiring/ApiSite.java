package dev.sluice.server.wiring;

import dev.sluice.admin.api.Api;
import dev.sluice.server.http.Endpoint;
import dev.sluice.server.http.Exchange;
import dev.sluice.server.http.Router;
import dev.sluice.server.http.Site;
import dev.sluice.server.http.Toll;
import java.util.concurrent.CompletableFuture;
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

    @Override
    public CompletableFuture<Boolean> knowsSender(Exchange exchange) {
        return rest.knowsSender(exchange);
    }

    @Override
    public boolean ignoresBody(Exchange exchange) {
        return rest.ignoresBody(exchange);
    }

    @Override
    public Toll toll(String path) {
        return path.startsWith(Api.PREFIX) ? Toll.BAD_TOKENS : rest.toll(path);
    }
}
