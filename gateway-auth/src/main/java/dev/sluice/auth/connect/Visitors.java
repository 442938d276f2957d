package dev.sluice.auth.connect;

import dev.sluice.auth.bearer.BearerAuthenticator;
import dev.sluice.auth.browser.Cookies;
import dev.sluice.auth.session.SessionStore;
import dev.sluice.auth.session.Sessions;
import dev.sluice.auth.user.Standings;
import dev.sluice.core.async.Futures;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Directory;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Proves visitors, and keeps them signed in. A pasted token is good for consenting and for nothing else. Blocks. */
public final class Visitors {
    private static final String COOKIE = "connect";
    private static final String CONTEXT = "visitor";
    private static final Duration LIFETIME = Duration.ofMinutes(15);

    private final BearerAuthenticator bearer;
    private final Sessions sessions;
    private final Standings standings;
    private final Sealer sealer;
    private final InstantSource clock;

    record Stay(Visitor visitor, Instant expiresAt) {}

    /** A visitor whose proof stands. */
    public record Present(Visitor visitor, Caller caller) {}

    public Visitors(
            BearerAuthenticator bearer, Sessions sessions, Standings standings, Sealer sealer, InstantSource clock) {
        this.bearer = bearer;
        this.sessions = sessions;
        this.standings = standings;
        this.sealer = sealer;
        this.clock = clock;
    }

    /** @throws AuthenticationException for a bad token */
    Present provedBy(String token, Directory directory) {
        Caller caller = Futures.await(bearer.authenticate(token));
        Visitor.Proof proof = caller.assertion() != null
                ? Visitor.Proof.JWT
                : caller.onlyServer() != null ? Visitor.Proof.CLIENT_TOKEN : Visitor.Proof.PERSONAL_TOKEN;
        // Only groups that make a team: all of a user's might not fit in a cookie.
        Set<String> groups = proof != Visitor.Proof.JWT
                ? Set.of()
                : directory.teams().values().stream()
                        .flatMap(team -> team.idpGroups().stream())
                        .filter(caller.idpGroups()::contains)
                        .collect(Collectors.toSet());
        return new Present(new Visitor(caller.user().id(), proof, groups, bearer.receipt(token)), caller);
    }

    /** Empty if what proved the visitor has been withdrawn since, or they have left. */
    Optional<Present> check(Visitor visitor) {
        String receipt = visitor.receipt();
        boolean stands = receipt == null
                || (visitor.proof().isSession() ? sessions.find(receipt).isPresent() : bearer.honours(receipt));
        return standings
                .caller(visitor.userId(), Scope.MCP, "browser")
                .filter(any -> stands)
                .map(stored -> visitor.proof() == Visitor.Proof.JWT
                        ? new Caller(stored.user(), visitor.idpGroups(), stored.scope(), stored.via())
                        : stored)
                .map(caller -> new Present(visitor, caller));
    }

    Response.Cookie signIn(Visitor visitor, Cookies cookies) {
        String stay =
                Json.MAPPER.writeValueAsString(new Stay(visitor, clock.instant().plus(LIFETIME)));
        return cookies.set(COOKIE, sealer.sealToText(stay, CONTEXT), LIFETIME);
    }

    public static Response.Cookie signOut(Cookies cookies) {
        return cookies.delete(COOKIE);
    }

    /** A pasted token comes before a session: starting a session removes it, so it is the later of the two. */
    public Optional<Present> signedIn(Request request, Cookies cookies, Predicate<Visitor.Proof> suffices) {
        return pasted(request, cookies)
                .filter(visitor -> suffices.test(visitor.proof()))
                .flatMap(this::check)
                .or(() -> sessions.of(request).map(Visitors::visitor).flatMap(this::check));
    }

    private Optional<Visitor> pasted(Request request, Cookies cookies) {
        return cookies.read(request, COOKIE)
                .flatMap(data -> sealer.openProof(data, CONTEXT))
                .map(json -> Json.MAPPER.readValue(json, Stay.class))
                .filter(stay -> clock.instant().isBefore(stay.expiresAt()))
                .map(Stay::visitor);
    }

    private static Visitor visitor(SessionStore.Session session) {
        Visitor.Proof proof = session.authority() == null ? Visitor.Proof.INVITATION : Visitor.Proof.SESSION;
        return new Visitor(session.userId(), proof, Set.of(), session.hash());
    }
}
