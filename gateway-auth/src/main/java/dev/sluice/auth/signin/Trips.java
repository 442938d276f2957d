package dev.sluice.auth.signin;

import static java.util.Objects.requireNonNull;

import dev.sluice.auth.browser.Cookies;
import dev.sluice.auth.browser.Refusal;
import dev.sluice.auth.connect.Visitors;
import dev.sluice.auth.session.ReturnTo;
import dev.sluice.auth.session.Sessions;
import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.http.PublicUrl;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.Json;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sign-ins that are under way. Each lies sealed in a cookie of its own and opens only with its {@code state}, so a
 * stranger who starts one stores nothing, and a forged or forwarded callback finishes none.
 */
public final class Trips {
    private static final String PREFIX = "signin.";
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    private final Sessions sessions;
    private final Sealer sealer;
    private final InstantSource clock;

    /**
     * @param via the name of the provider or the server
     * @param binding what that name stood for at the start
     */
    record Trip(String state, String via, String binding, Secret verifier, String returnTo, Instant expiresAt) {}

    /** @param authority the issuer or the account that vouches for the user */
    record Arrival(User user, @Nullable String authority) {}

    public Trips(Sessions sessions, Sealer sealer, InstantSource clock) {
        this.sessions = sessions;
        this.sealer = sealer;
        this.clock = clock;
    }

    static boolean isReturning(Request request) {
        return state(request).startsWith(PREFIX);
    }

    Trip plan(Request request, String via, String binding) {
        return new Trip(
                PREFIX + Randoms.secret(),
                via,
                binding,
                new Secret(Randoms.secret()),
                ReturnTo.of(request),
                clock.instant().plus(LIFETIME));
    }

    Response depart(Trip trip, URI destination, URI callback, PublicUrl publicUrl) {
        String sealed = sealer.sealToText(Json.MAPPER.writeValueAsString(trip), context(callback, trip.state()));
        return Response.redirect(destination)
                .cookie(new Cookies(publicUrl).set(cookie(trip.state()), sealed, LIFETIME));
    }

    /** Ends the browser's trip with a session for whomever {@code identify} finds, or with the cause. */
    Response arrive(Request request, URI callback, PublicUrl publicUrl, Function<Trip, Arrival> identify) {
        Cookies cookies = new Cookies(publicUrl);
        String state = state(request);
        Trip trip = cookies.read(request, cookie(state))
                .flatMap(data -> sealer.openText(data, context(callback, state)))
                .map(json -> Json.MAPPER.readValue(json, Trip.class))
                .filter(started -> clock.instant().isBefore(started.expiresAt()))
                .orElseThrow(() -> new Refusal(
                        400,
                        "Not started in this browser",
                        "This sign-in was started elsewhere, is over, or took more than %d minutes."
                                .formatted(LIFETIME.toMinutes()),
                        "Start again in this browser, with cookies allowed for %s.".formatted(publicUrl.origin())));
        Response response;
        try {
            response = admit(request, publicUrl, () -> identify.apply(trip), trip.returnTo());
        } catch (Refusal refusal) {
            response = refusal.offering("Start again", publicUrl.resolve(trip.returnTo()))
                    .response();
        }
        return response.cookie(cookies.delete(cookie(state)));
    }

    Response admit(Request request, PublicUrl publicUrl, Supplier<Arrival> identify, String returnTo) {
        try {
            Arrival arrival = identify.get();
            return Response.redirect(publicUrl.resolve(returnTo))
                    .cookie(sessions.start(request, arrival.user(), arrival.authority()))
                    .cookie(Visitors.signOut(new Cookies(publicUrl)));
        } catch (AuthenticationException e) {
            throw new Refusal(
                    403,
                    "You were not signed in",
                    requireNonNull(e.getMessage()),
                    "If this is unexpected, tell the team that runs Sluice.");
        }
    }

    private static String state(Request request) {
        return request.query().getOrDefault("state", "");
    }

    private static String cookie(String state) {
        return "trip_" + Digests.sha256(state).substring(0, 8);
    }

    private static String context(URI callback, String state) {
        return String.join("\n", "sign-in", callback.toString(), state);
    }
}
