package dev.sluice.auth.connect;

import dev.sluice.auth.browser.Refusal;
import dev.sluice.auth.upstream.UpstreamOAuth;
import dev.sluice.core.async.Futures;
import dev.sluice.core.config.Secret;
import dev.sluice.core.connector.Login;
import dev.sluice.core.http.Request;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.User;
import dev.sluice.core.pause.Pauses;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.Grants;
import java.net.URI;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns an upstream's answer into a stored connection. Blocks, and throws {@link Refusal}. */
public final class Connections {
    static final String START_AGAIN = "Open the link from your client again.";

    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

    private final UpstreamOAuth upstream;
    private final Grants grants;
    private final Pauses pauses;

    public Connections(UpstreamOAuth upstream, Grants grants, Pauses pauses) {
        this.upstream = upstream;
        this.grants = grants;
        this.pauses = pauses;
    }

    /** The server, if the caller may connect to it now. */
    public Target target(Registry registry, String server, Caller caller) {
        Target target = Target.of(registry, server, caller);
        refuseIfPaused(server, caller.user());
        return target;
    }

    public void refuseIfPaused(String server, User user) {
        Futures.await(pauses.find(server, null, user)).ifPresent(pause -> {
            throw new Refusal(
                    403,
                    "Paused",
                    "An administrator has paused %s.".formatted(pause.describe()),
                    "Ask the team that runs Sluice when it will resume.");
        });
    }

    public URI consentUrl(Server server, OAuthSettings oauth, URI callback, String state, Secret verifier) {
        return asking(server, () -> upstream.consentUrl(server, oauth, callback, state, verifier));
    }

    /** Spends the code that the callback brought. */
    public UpstreamOAuth.Consent exchange(
            Request request, Server server, OAuthSettings oauth, URI callback, Secret verifier) {
        Secret code = code(request.query(), server.name());
        if (!upstream.isFromOwnIssuer(server, oauth, request.query().get("iss"))) {
            throw new Refusal(
                    400,
                    "Consent did not finish",
                    "The answer came from another authorization server than that of '%s'.".formatted(server.name()),
                    "Tell the team that runs Sluice.");
        }
        return asking(server, () -> upstream.exchange(server, oauth, callback, code, verifier));
    }

    private static <T> T asking(Server server, Supplier<T> question) {
        try {
            return question.get();
        } catch (ProblemException e) {
            LOG.warn("A consent to '{}' failed: {}", server.name(), e.problem().cause());
            throw new Refusal(
                    502, "Could not connect", e.problem().cause(), e.problem().remedy());
        }
    }

    public void store(Target target, UpstreamOAuth.Consent consent) {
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
        if (!connect(target, consent)) {
            throw new Refusal(
                    409,
                    "That login is in use",
                    "Somebody else has already connected as %s. A shared login would hide who ran each call."
                            .formatted(who),
                    useYourOwn);
        }
        LOG.info("User {} connected to '{}'", target.user().id(), server);
    }

    private boolean connect(Target target, UpstreamOAuth.Consent consent) {
        try {
            return grants.connect(target.user(), target.server(), target.oauth(), consent.login(), consent.tokens());
        } catch (ProblemException e) {
            if (e.problem().reason() != Problem.Reason.NOT_CONNECTED) {
                throw e;
            }
            throw new Refusal(409, "This consent was revoked", e.problem().cause(), START_AGAIN);
        }
    }

    public static Refusal serverChanged(String server) {
        return new Refusal(
                409,
                "The server has changed",
                "The settings of '%s' changed while you were consenting.".formatted(server),
                START_AGAIN);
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
}
