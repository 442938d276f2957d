package dev.sluice.server.wiring;

import dev.sluice.auth.oauth.OAuthRoutes;
import dev.sluice.auth.session.Sessions;
import dev.sluice.core.http.Bearer;
import dev.sluice.core.identity.Authenticator;
import dev.sluice.core.registry.Registry;
import dev.sluice.server.http.Endpoint;
import dev.sluice.server.http.Exchange;
import dev.sluice.server.http.Hosts;
import dev.sluice.server.http.Router;
import dev.sluice.server.http.Site;
import dev.sluice.server.http.Toll;
import dev.sluice.server.mcp.McpEndpoint;
import dev.sluice.server.telemetry.Health;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What each of the two listeners serves. */
final class Sites {
    private static final int MAX_OPS_BODY = 1_024;

    private Sites() {}

    /** Probes come under whatever name the platform likes, so only they are let off the Host check. */
    record Main(Hosts hosts, McpEndpoint mcp, Router routes, Authenticator authenticator, Supplier<Registry> registry)
            implements Site {
        @Override
        public Endpoint endpoint(String path) {
            return path.startsWith(McpEndpoint.PREFIX) ? mcp : routes;
        }

        @Override
        public @Nullable String objection(Exchange exchange) {
            String objection = hosts.objection(exchange, OAuthRoutes.isOpenToAnyOrigin(exchange.path()));
            return objection == null || Health.PATHS.contains(exchange.path()) ? null : objection;
        }

        @Override
        public int maxBodyBytes() {
            return registry.get().max().requestBody();
        }

        @Override
        public CompletableFuture<Boolean> knowsSender(Exchange exchange) {
            String token = token(exchange);
            return token == null
                    ? CompletableFuture.completedFuture(false)
                    : authenticator.authenticate(token).handle((caller, refusal) -> refusal == null);
        }

        @Override
        public boolean ignoresBody(Exchange exchange) {
            return exchange.path().startsWith(McpEndpoint.PREFIX)
                    && exchange.header(HttpHeaderNames.AUTHORIZATION) == null;
        }

        @Override
        public Toll toll(String path) {
            if (path.startsWith(McpEndpoint.PREFIX) || path.startsWith("/connect/")) {
                return Toll.BAD_TOKENS;
            }
            if (path.equals("/oauth/register")) {
                return Toll.REGISTRATIONS;
            }
            return path.startsWith("/oauth/") || path.startsWith(Sessions.SIGN_IN) ? Toll.MISTAKES : Toll.NOTHING;
        }

        private static @Nullable String token(Exchange exchange) {
            return Bearer.token(exchange.header(HttpHeaderNames.AUTHORIZATION));
        }
    }

    record Ops(Router routes) implements Site {
        @Override
        public Endpoint endpoint(String path) {
            return routes;
        }

        @Override
        public @Nullable String objection(Exchange exchange) {
            return null;
        }

        @Override
        public int maxBodyBytes() {
            return MAX_OPS_BODY;
        }
    }
}
