package dev.sluice.auth.signin;

import dev.sluice.auth.browser.Refusal;
import dev.sluice.auth.idp.IdentityProvider;
import dev.sluice.auth.idp.OidcClient;
import dev.sluice.auth.idp.ProviderUsers;
import dev.sluice.auth.session.SignInSettings;
import dev.sluice.core.config.Secret;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.registry.Registry;
import java.io.IOException;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Signing in with an OpenID Connect provider. */
public record ProviderSignIn(Trips trips, OidcClient oidc, ProviderUsers users, Supplier<SignInSettings> settings) {
    static final String CALLBACK = "/signin/callback";

    private static final Logger LOG = LoggerFactory.getLogger(ProviderSignIn.class);

    Response start(Request request, PublicUrl publicUrl, IdentityProvider provider) {
        Trips.Trip trip = trips.plan(request, provider.name(), provider.issuer());
        OidcClient.Attempt attempt = attempt(trip, publicUrl);
        try {
            return trips.depart(trip, oidc.signInUrl(provider, attempt), attempt.callback(), publicUrl);
        } catch (IOException e) {
            throw failed(provider, e);
        }
    }

    Response finish(Request request, Registry registry) {
        PublicUrl publicUrl = registry.publicUrl();
        return trips.arrive(request, publicUrl.resolve(CALLBACK), publicUrl, trip -> {
            // RFC 9207 §2.4: one provider's code must never be sent to another.
            IdentityProvider provider = settings.get()
                    .provider(trip.via())
                    .filter(named -> named.issuer().equals(trip.binding()))
                    .filter(named ->
                            request.query().getOrDefault("iss", trip.binding()).equals(trip.binding()))
                    .orElseThrow(() -> new Refusal(
                            400,
                            "The wrong provider answered",
                            "The answer is not from the provider that this sign-in started with, or that one has been removed.",
                            "Start again."));
            try {
                return new Trips.Arrival(
                        users.signIn(provider, attempt(trip, publicUrl), code(request.query(), provider)),
                        provider.issuer());
            } catch (IOException e) {
                throw failed(provider, e);
            }
        });
    }

    private static OidcClient.Attempt attempt(Trips.Trip trip, PublicUrl publicUrl) {
        return new OidcClient.Attempt(publicUrl.resolve(CALLBACK), trip.state(), trip.verifier());
    }

    private static Secret code(Map<String, String> query, IdentityProvider provider) {
        String code = query.getOrDefault("code", "");
        if (query.containsKey("error") || code.isEmpty()) {
            String words = query.getOrDefault("error", "no code") + " " + query.getOrDefault("error_description", "");
            throw new Refusal(
                    403,
                    "You were not signed in",
                    "'%s' did not sign you in (%s).".formatted(provider.name(), Excerpt.of(words, 300)),
                    "If this is unexpected, tell the team that runs Sluice.");
        }
        return new Secret(code);
    }

    private static Refusal failed(IdentityProvider provider, IOException e) {
        String cause = "Identity provider '%s' failed: %s.".formatted(provider.name(), e.getMessage());
        LOG.warn("{}", cause);
        return new Refusal(
                502, "Could not sign in", cause, "Try again shortly. If it goes on, tell the team that runs Sluice.");
    }
}
