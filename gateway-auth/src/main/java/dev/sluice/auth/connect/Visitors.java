package dev.sluice.auth.connect;

import dev.sluice.auth.bearer.BearerAuthenticator;
import dev.sluice.auth.browser.Cookies;
import dev.sluice.core.async.Futures;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Proves visitors, and keeps them signed in. The session is good for connecting and for nothing else. Blocks. */
final class Visitors {
    private static final String COOKIE = "connect";
    private static final String CONTEXT = "connect session";
    private static final Duration LIFETIME = Duration.ofMinutes(15);

    private final BearerAuthenticator bearer;
    private final UserStore users;
    private final Sealer sealer;
    private final InstantSource clock;

    record Session(Visitor visitor, Instant expiresAt) {}

    Visitors(BearerAuthenticator bearer, UserStore users, Sealer sealer, InstantSource clock) {
        this.bearer = bearer;
        this.users = users;
        this.sealer = sealer;
        this.clock = clock;
    }

    /** @throws AuthenticationException for a bad token */
    Caller authenticate(String token) {
        return Futures.await(bearer.authenticate(token));
    }

    Visitor provedBy(String token, Caller caller, Directory directory) {
        // Only groups that make a team: all of a user's might not fit in a cookie.
        Set<String> groups = directory.teams().values().stream()
                .flatMap(team -> team.idpGroups().stream())
                .filter(caller.idpGroups()::contains)
                .collect(Collectors.toSet());
        return new Visitor(caller.user().id(), groups, bearer.receipt(token));
    }

    /** Empty if what proved the visitor has been withdrawn since. */
    Optional<Caller> caller(Visitor visitor) {
        String receipt = visitor.receipt();
        return users.findById(visitor.userId())
                .filter(user -> receipt == null || bearer.honours(receipt))
                .map(user -> new Caller(user, visitor.idpGroups(), Scope.MCP, "browser"));
    }

    Response.Cookie signIn(Visitor visitor, Cookies cookies) {
        String session = Json.MAPPER.writeValueAsString(
                new Session(visitor, clock.instant().plus(LIFETIME)));
        return cookies.set(COOKIE, sealer.sealToText(session, CONTEXT), LIFETIME);
    }

    Optional<Visitor> signedIn(Request request, Cookies cookies) {
        return cookies.read(request, COOKIE)
                .flatMap(data -> sealer.openText(data, CONTEXT))
                .map(json -> Json.MAPPER.readValue(json, Session.class))
                .filter(session -> clock.instant().isBefore(session.expiresAt()))
                .map(Session::visitor);
    }
}
