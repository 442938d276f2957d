package dev.sluice.auth.session;

import dev.sluice.auth.browser.Cookies;
import dev.sluice.auth.browser.Csrf;
import dev.sluice.auth.browser.Page;
import dev.sluice.auth.upstream.Form;
import dev.sluice.auth.user.Standings;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Signed-in browsers. Only an identity provider, Snowflake or a one-use sign-in link starts a session; no bearer token
 * does. Each use reads the store, so an ending holds at once on every replica. Blocks.
 */
public final class Sessions {
    public static final String SIGN_IN = "/signin";
    public static final String SIGN_OUT = "/signout";

    private static final String COOKIE = "session";
    private static final Duration LIFETIME = Duration.ofHours(12);

    private final SessionStore store;
    private final Standings standings;
    private final Supplier<Registry> registry;
    private final Supplier<SignInSettings> settings;
    private final InstantSource clock;

    public Sessions(
            SessionStore store,
            Standings standings,
            Supplier<Registry> registry,
            Supplier<SignInSettings> settings,
            InstantSource clock) {
        this.store = store;
        this.standings = standings;
        this.registry = registry;
        this.settings = settings;
        this.clock = clock;
    }

    /** The browser's user, with their stored groups and scope {@code api}. */
    public Optional<Caller> caller(Request request) {
        return of(request).flatMap(session -> standings.caller(session.userId(), Scope.API, "browser"));
    }

    /** Signs the browser in and brings it back to that path and query. Anything but a local path is ignored. */
    public URI signInUrl(String returnPath) {
        return signIn(new Form(), returnPath);
    }

    /** Gives the page the value for its forms' {@code csrf} field. */
    public Response protect(Request request, Function<String, Response> page) {
        return new Csrf(cookies()).protect(request, page);
    }

    /** Whether a posted form came from a page that {@link #protect} gave to this browser. */
    public boolean accepts(Request request) {
        return new Csrf(cookies()).accepts(request);
    }

    public SignInSettings settings() {
        return settings.get();
    }

    /** A link for each way to sign in. Snowflake's goes through that server if it can, so that one consent does for both. */
    public List<Page.Link> waysIn(String returnPath, String preferredServer) {
        SignInSettings offered = settings.get();
        return Stream.concat(
                        offered.providers().stream()
                                .map(provider -> new Page.Link(
                                        "Sign in with " + provider.name(),
                                        signIn(new Form().with("provider", provider.name()), returnPath))),
                        offered
                                .snowflakeServer(preferredServer)
                                .or(() -> offered.snowflakeServers().stream().findFirst())
                                .stream()
                                .map(server -> new Page.Link(
                                        "Sign in with Snowflake",
                                        signIn(new Form().with("server", server.name()), returnPath))))
                .toList();
    }

    public Optional<SessionStore.Session> of(Request request) {
        return hash(request).flatMap(this::find);
    }

    /** Empty once it has ended or expired, or what signed it in is no longer configured. */
    public Optional<SessionStore.Session> find(String hash) {
        return store.find(hash)
                .filter(session -> clock.instant().isBefore(session.expiresAt()))
                .filter(session -> session.authority() == null || settings.get().trusts(session.authority()));
    }

    /**
     * Replaces the browser's session with a new one.
     *
     * @throws AuthenticationException if the user is kept out
     */
    public Response.Cookie start(Request request, User user, @Nullable String authority) {
        standings.admit(user);
        hash(request).ifPresent(store::end);
        String secret = Randoms.secret();
        store.add(new SessionStore.Session(
                Digests.sha256(secret), user.id(), authority, clock.instant().plus(LIFETIME)));
        return cookies().set(COOKIE, secret, LIFETIME);
    }

    public Response.Cookie end(Request request) {
        hash(request).ifPresent(store::end);
        return cookies().delete(COOKIE);
    }

    private URI signIn(Form query, String returnPath) {
        return query.with(ReturnTo.PARAMETER, ReturnTo.safe(returnPath))
                .appendTo(registry.get().publicUrl().resolve(SIGN_IN));
    }

    private Optional<String> hash(Request request) {
        return cookies().read(request, COOKIE).map(Digests::sha256);
    }

    private Cookies cookies() {
        return new Cookies(registry.get().publicUrl());
    }
}
