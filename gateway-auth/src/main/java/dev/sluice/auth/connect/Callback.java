package dev.sluice.auth.connect;

import dev.sluice.auth.browser.Cookies;
import dev.sluice.auth.browser.Page;
import dev.sluice.auth.browser.Pages;
import dev.sluice.auth.upstream.Form;
import dev.sluice.auth.upstream.UpstreamOAuth;
import dev.sluice.core.config.Secret;
import dev.sluice.core.connector.Login;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.vault.Grants;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code /oauth/callback}: the upstream's answer. A grant is stored only once every check has passed. */
record Callback(Flows flows, Visitors visitors, UpstreamOAuth upstream, Grants grants) {
    static final String START_AGAIN = "Open the link from your client again.";

    private static final Logger LOG = LoggerFactory.getLogger(Callback.class);

    Response handle(Request request, Registry registry) {
        String state = request.query().getOrDefault("state", "");
        Optional<URI> elsewhere = flows.elsewhere(request, registry.publicUrl(), state);
        if (elsewhere.isPresent()) {
            Form answer = Form.copyOf(request.query(), "state", "code", "error", "error_description");
            return Response.redirect(answer.appendTo(elsewhere.get()));
        }
        Flows.Flow flow = flows.finish(request, registry.publicUrl(), state);
        Response.Cookie spent = new Cookies(registry.publicUrl()).delete(Flows.cookie(state));
        try {
            Target target = target(flow, registry);
            return connect(target, exchange(target, flow, code(request.query(), flow.server())))
                    .cookie(spent);
        } catch (Refusal refusal) {
            return refusal.response().cookie(spent);
        }
    }

    private Target target(Flows.Flow flow, Registry registry) {
        Caller caller = visitors.caller(flow.visitor())
                .orElseThrow(() -> new Refusal(
                        403,
                        "You are no longer signed in",
                        "The token that started this consent is no longer valid.",
                        "Start again with a valid token."));
        Target target = Target.of(registry, flow.server(), caller);
        if (!target.oauth().binding().equals(flow.binding())) {
            throw new Refusal(
                    409,
                    "The server has changed",
                    "The settings of '%s' changed while you were consenting.".formatted(flow.server()),
                    START_AGAIN);
        }
        return target;
    }

    private static Secret code(Map<String, String> query, String server) {
        String error = query.getOrDefault("error", "");
        String code = query.getOrDefault("code", "");
        if (error.equals("access_denied")) {
            throw new Refusal(
                    403,
                    "Consent was denied",
                    "Access to '%s' was not allowed, so nothing was connected.".formatted(server),
                    "To connect after all, open the link from your client again and allow access.");
        }
        if (!error.isEmpty() || code.isEmpty()) {
            String words = Excerpt.of(error + " " + query.getOrDefault("error_description", ""), 300);
            throw new Refusal(
                    400,
                    "Consent did not finish",
                    "'%s' sent no authorization code%s.".formatted(server, words.isEmpty() ? "" : " (" + words + ")"),
                    START_AGAIN + " If it goes on, tell the team that runs Sluice.");
        }
        return new Secret(code);
    }

    private UpstreamOAuth.Consent exchange(Target target, Flows.Flow flow, Secret code) {
        try {
            return upstream.exchange(target.server(), target.oauth(), flow.callback(), code, flow.verifier());
        } catch (ProblemException e) {
            LOG.warn(
                    "User {} could not connect: {}",
                    target.user().id(),
                    e.problem().cause());
            throw new Refusal(
                    502, "Could not connect", e.problem().cause(), e.problem().remedy());
        }
    }

    private Response connect(Target target, UpstreamOAuth.Consent consent) {
        String server = target.server().name();
        Login login = consent.login();
        String who = login.user() == null ? "a user that it did not name" : Excerpt.of(login.user(), 200);
        String useYourOwn =
                "Sign out of '%s' in this browser, then connect again with your own login.".formatted(server);
        if (!target.oauth().userMatch().allows(target.user(), login.user())) {
            throw new Refusal(
                    403,
                    "That login is not yours",
                    "'%s' signed you in as %s, which does not match %s."
                            .formatted(server, who, target.user().name()),
                    useYourOwn);
        }
        if (!grants.connect(target.user(), target.server(), target.oauth(), login, consent.tokens())) {
            throw new Refusal(
                    409,
                    "That login is in use",
                    "Somebody else has already connected as %s. A shared login would hide who ran each call."
                            .formatted(who),
                    useYourOwn);
        }
        LOG.info("User {} connected to '{}'", target.user().id(), server);
        return Pages.render(200, connected(target, login));
    }

    private static Page connected(Target target, Login login) {
        List<Page.Fact> facts =
                new ArrayList<>(List.of(new Page.Fact("You", target.user().name())));
        Optional.ofNullable(login.user()).ifPresent(user -> facts.add(new Page.Fact("Login", user)));
        Optional.ofNullable(login.role()).ifPresent(role -> facts.add(new Page.Fact("Role", role)));
        return new Page(
                Page.Tone.GOOD,
                "Connected to " + target.server().name(),
                "Your calls now run under your own login.",
                facts,
                "Return to your client and ask again. You can close this tab.",
                null);
    }
}
