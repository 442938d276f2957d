package dev.sluice.auth.connect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.auth.browser.Cookies;
import dev.sluice.auth.browser.Page;
import dev.sluice.auth.browser.Pages;
import dev.sluice.auth.session.Sessions;
import dev.sluice.core.http.Bearer;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.registry.Registry;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The page that asks a browser who it is, and the answer to its form.
 *
 * @param selfLink where the form posts to and sign-in returns to; relative, to stay with the host that holds the cookies
 */
public record Doorway(
        Request request, Registry registry, Visitors visitors, Sessions sessions, String selfLink, String server) {
    private static final String PASTE = "paste the token that your MCP client uses.";

    public Response welcome(String title, String why) {
        return ask(
                401,
                Page.of(Page.Tone.PLAIN, title, why, invitation() + " Never paste one that somebody else sent you."));
    }

    /** Signs the browser in with the token in the form, if it is of a kind that will do. */
    public Response paste(Predicate<Visitor.Proof> suffices) {
        if (!sessions.accepts(request)) {
            return askAgain(403, "Try that again", "The form was too old, or came from another site.");
        }
        String pasted = request.form().getOrDefault("token", "").strip();
        return withToken(
                requireNonNullElse(Bearer.token(pasted), pasted),
                present -> suffices.test(present.visitor().proof())
                        ? Response.empty(303)
                                .header("Location", selfLink)
                                .cookie(visitors.signIn(present.visitor(), new Cookies(registry.publicUrl())))
                        : askAgain(403, "That token cannot sign a browser in", "Use a personal access token."));
    }

    Response withToken(String token, Function<Visitors.Present, Response> next) {
        try {
            Visitors.Present present = visitors.provedBy(token, registry.directory());
            present.caller().requireAudience(server);
            return present.caller().scope() == Scope.MCP
                    ? next.apply(present)
                    : askAgain(403, "That token is for the API", "Connecting needs a token of scope mcp.");
        } catch (AuthenticationException e) {
            return askAgain(401, "That token did not work", requireNonNull(e.getMessage()));
        }
    }

    Response askAgain(int status, String title, String cause) {
        return ask(status, Page.of(Page.Tone.BAD, title, cause, invitation()));
    }

    Response ask(int status, Page page) {
        return sessions.protect(
                request,
                csrf -> Pages.render(status, page.offering(waysIn()).with(new Page.TokenForm(selfLink, csrf))));
    }

    private List<Page.Link> waysIn() {
        return sessions.waysIn(selfLink, server);
    }

    private String invitation() {
        return waysIn().isEmpty() ? "To sign in, " + PASTE : "Sign in, or " + PASTE;
    }
}
