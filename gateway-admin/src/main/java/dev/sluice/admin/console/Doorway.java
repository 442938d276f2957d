package dev.sluice.admin.console;

import dev.sluice.auth.browser.PageHandlers;
import dev.sluice.auth.browser.Refusal;
import dev.sluice.auth.session.Sessions;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import dev.sluice.core.identity.Member;
import dev.sluice.core.registry.Registry;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Serves {@link PageRoute}s to signed-in browsers. A page is three things:
 *
 * <ol>
 *   <li>a small class that lists its routes and asks the services, which check permissions themselves;
 *   <li>a template under {@code src/main/jte} that takes {@code frame} and {@code view}, and is built from the layout
 *       and the components in {@code frame/};
 *   <li>a line in the wiring's {@code Console}.
 * </ol>
 *
 * <p>A refusal that a handler lets through becomes an error page, and {@link PageRequest#submit} puts one beside its
 * field. Inline scripts and styles do not run: put them among the {@link Assets}.
 */
public final class Doorway {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";

    private final Sessions sessions;
    private final PageHandlers handlers;

    public Doorway(Sessions sessions, Supplier<Registry> registry, Revisions revisions) {
        this.sessions = sessions;
        this.handlers = new PageHandlers(registry, revisions);
    }

    public List<Route> routes(List<PageRoute> pages) {
        return Stream.concat(Stream.of(Assets.route()), pages.stream().map(this::route))
                .toList();
    }

    private Route route(PageRoute page) {
        return new Route(
                page.method(),
                page.path(),
                handlers.of((request, registry) -> sessions.caller(request)
                        .map(caller -> admit(
                                page, request, registry, registry.directory().member(caller)))
                        .orElseGet(() -> toSignIn(page, request))));
    }

    private Response admit(PageRoute page, Request request, Registry registry, Member member) {
        if (page.method().equals("POST") && !sessions.accepts(request)) {
            throw Refusal.staleForm();
        }
        return sessions.protect(request, csrf -> {
                    PageRequest admitted = new PageRequest(request, Link.of(page, request), registry, member, csrf);
                    return admitted.withErrorPages(page.handler());
                })
                .header("Content-Security-Policy", POLICY);
    }

    private Response toSignIn(PageRoute page, Request request) {
        if (request.header("HX-Request").isPresent()) {
            return Response.empty(401).header("HX-Refresh", "true");
        }
        if (page.method().equals("POST")) {
            throw new Refusal(401, "You are signed out", "Nothing was changed.", "Sign in, and do it again.")
                    .offering("Sign in", sessions.signInUrl("/"));
        }
        return Response.redirect(sessions.signInUrl(Link.of(page, request).toString()));
    }
}
