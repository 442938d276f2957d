package dev.sluice.admin.api;

import dev.sluice.admin.service.AdminException;
import dev.sluice.admin.service.Permissions;
import dev.sluice.core.async.Futures;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.config.ConfigException;
import dev.sluice.core.config.Spelling;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.Authenticator;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Serves a table of {@link ApiRoute}s to the bearers of API tokens, and its description to anybody. */
public final class Api {
    public static final String PREFIX = "/api/v1";

    private final Authenticator authenticator;
    private final Revisions revisions;
    private final Supplier<Registry> registry;

    public Api(Authenticator authenticator, Revisions revisions, Supplier<Registry> registry) {
        this.authenticator = authenticator;
        this.revisions = revisions;
        this.registry = registry;
    }

    public List<Route> routes(List<ApiRoute> table) {
        List<Route> routes = new ArrayList<>();
        routes.add(Route.get(PREFIX + OpenApi.PATH, request -> Replies.ok(OpenApi.describe(table))));
        table.forEach(
                route -> routes.add(new Route(route.method, PREFIX + route.path, request -> answer(route, request))));
        return routes;
    }

    private Response answer(ApiRoute route, Request request) {
        try {
            Caller caller = authenticate(request);
            Registry snapshot = registry.get();
            ApiCall call = new ApiCall(
                    request, snapshot.directory().member(caller), snapshot.max().jsonDepth());
            route.audience.check.accept(new Permissions(snapshot, call.member()), call);
            refuseUnknownParameters(route, request);
            return route.handler.apply(call);
        } catch (AuthenticationException e) {
            return Replies.problem(401, String.valueOf(e.getMessage()))
                    .header("WWW-Authenticate", "Bearer realm=\"sluice-api\"");
        } catch (AdminException e) {
            return Replies.problem(e.status(), String.valueOf(e.getMessage()));
        } catch (ConfigException e) {
            return Replies.problem(422, String.valueOf(e.getMessage()), e.path());
        } catch (ProblemException e) {
            return Replies.problem(status(e.problem()), e.problem().explanation());
        }
    }

    private Caller authenticate(Request request) {
        String token = request.bearerToken()
                .orElseThrow(() -> new AuthenticationException(
                        "Send a bearer token. Make one with: sluice token create --scope api"));
        // A revocation or a change of role by any process holds from the next request.
        Futures.await(revisions.catchUp());
        Caller caller = Futures.await(authenticator.authenticate(token));
        if (caller.scope() != Scope.API) {
            throw AdminException.forbidden("This token is for calling tools. The API needs one of scope api.");
        }
        return caller;
    }

    private static void refuseUnknownParameters(ApiRoute route, Request request) {
        for (String name : request.query().keySet()) {
            if (!route.query.containsKey(name)) {
                throw new AdminException(
                        400,
                        "unknown parameter '%s'; %s"
                                .formatted(Excerpt.of(name, 40), Spelling.suggest(name, route.query.keySet())));
            }
        }
    }

    private static int status(Problem problem) {
        return switch (problem.reason()) {
            case UNAVAILABLE -> 503;
            case UPSTREAM, OUTCOME_UNKNOWN -> 502;
            default -> 409;
        };
    }
}
