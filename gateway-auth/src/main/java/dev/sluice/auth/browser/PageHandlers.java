package dev.sluice.auth.browser;

import dev.sluice.core.async.Futures;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Registry;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Makes the handlers of pages: each sees every change so far, and may end with a {@link Refusal}. */
public record PageHandlers(Supplier<Registry> registry, Revisions revisions) {
    public Function<Request, Response> of(BiFunction<Request, Registry, Response> handler) {
        return request -> {
            try {
                // So that a revocation by any process holds here.
                Futures.await(revisions.catchUp());
                return handler.apply(request, registry.get());
            } catch (Refusal refusal) {
                return refusal.response();
            } catch (ProblemException e) {
                return new Refusal(
                                503,
                                "Not available just now",
                                e.problem().cause(),
                                e.problem().remedy())
                        .response();
            }
        };
    }
}
