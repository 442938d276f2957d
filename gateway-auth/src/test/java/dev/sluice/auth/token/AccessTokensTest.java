package dev.sluice.auth.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.auth.bearer.BearerAuthenticator;
import dev.sluice.auth.fixture.Configs;
import dev.sluice.auth.fixture.ManualClock;
import dev.sluice.auth.fixture.ManualRevisions;
import dev.sluice.auth.fixture.MemoryTokens;
import dev.sluice.core.async.Futures;
import dev.sluice.core.change.Change;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.Authenticator;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.registry.Registry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTokensTest {
    private static final User ANA = new User("1", "ana@example.com");

    private final ManualClock clock = new ManualClock();
    private final ManualRevisions revisions = new ManualRevisions();
    private final MemoryTokens store = new MemoryTokens(revisions);
    private final AccessTokens tokens = new AccessTokens(store, clock);
    private final Queue<Runnable> storeWork = new ArrayDeque<>();
    private Registry registry = Configs.registry("http://localhost", "{'accounts':['nightly']}");
    private final Authenticator bearer = new BearerAuthenticator(
            () -> registry, List.of(new AccessTokenAuthenticator(store, revisions, clock, storeWork::add)));

    private final AccessTokens.Created created = tokens.create(ANA, "laptop", Scope.API);
    private final String secret = created.secret().reveal();

    @Test
    void aTokenProvesItsOwnerAndIsKeptOnlyAsAHash() {
        assertThat(authenticate(secret))
                .isEqualTo(new Caller(
                        ANA,
                        Set.of(),
                        Scope.API,
                        "token:laptop",
                        null,
                        null,
                        created.token().id()));
        assertThat(secret).startsWith("sluice_pat_");
        assertThat(tokens.list(ANA)).containsExactly(created.token());
        assertThat(created.toString()).doesNotContain(secret);
    }

    @Test
    void aWarmTokenIsAnsweredAtOnceWithoutTheStore() {
        authenticate(secret);

        assertThat(bearer.authenticate(secret)).isCompleted();
        assertThat(storeWork).isEmpty();
        assertThat(store.reads).isOne();
    }

    @Test
    void aCachedTokenExpiresAfterNinetyDays() {
        clock.advance(Duration.ofDays(90).minusSeconds(1));
        authenticate(secret);
        clock.advance(Duration.ofSeconds(1));

        assertRefused(secret, "expired at 2027-04-01T00:00:00Z");
    }

    @Test
    void aCachedTokenIsRefusedOnceRevoked() {
        authenticate(secret);
        assertThat(tokens.revoke(created.token().id())).isPresent();
        revisions.announce();

        assertRefused(secret, "revoked");
    }

    @ParameterizedTest
    @CsvSource({"USER,2", "EVERYTHING,2", "GRANT,1", "TOKEN,1"})
    void onlyChangesThatCouldConcernATokenEvictIt(Change.Kind kind, int reads) {
        authenticate(secret);
        revisions.record(new Change(kind, ANA.id()));
        revisions.announce();
        authenticate(secret);

        assertThat(store.reads).isEqualTo(reads);
    }

    @Test
    void aMalformedTokenNeverReachesTheStore() {
        assertRefused(secret + "x", "malformed");
        assertRefused(secret.substring(0, 30), "malformed");
        assertRefused(AccessTokens.PREFIX + "é".repeat(43), "malformed");
        assertRefused("", "neither");
        assertThat(store.reads).isZero();

        assertRefused(AccessTokens.PREFIX + Randoms.secret(), "unknown");
    }

    @Test
    void useIsWrittenAtFirstAndThenOnceAMinute() {
        Instant start = clock.instant();
        for (int second = 0; second < 130; second++) {
            authenticate(secret);
            clock.advance(Duration.ofSeconds(1));
        }

        assertThat(store.uses).containsExactly(start, start.plusSeconds(60), start.plusSeconds(120));
    }

    @Test
    void anAccountsTokenEndsWithTheAccount() {
        String token = tokens.create(new User("2", "account:nightly"), "cron", Scope.MCP)
                .secret()
                .reveal();
        assertThat(authenticate(token).user().isAccount()).isTrue();
        registry = Configs.registry("http://localhost", "{}");

        assertRefused(token, "account:nightly, which is no longer");
    }

    @Test
    void aNameMustFitOnALineAndALifetimeMustBePositive() {
        for (String name : List.of(" ", "two\nlines", "x".repeat(65))) {
            assertThatThrownBy(() -> tokens.create(ANA, name, Scope.MCP)).hasMessageContaining("name");
        }
        assertThatThrownBy(() -> tokens.create(ANA, "old", Scope.MCP, Duration.ZERO))
                .hasMessageContaining("lifetime");
        assertThat(tokens.list(null)).hasSize(1);
    }

    private Caller authenticate(String token) {
        CompletableFuture<Caller> caller = bearer.authenticate(token);
        while (!storeWork.isEmpty()) {
            storeWork.remove().run();
        }
        return Futures.await(caller);
    }

    private void assertRefused(String token, String why) {
        assertThatThrownBy(() -> authenticate(token))
                .isInstanceOf(AuthenticationException.class)
                .hasMessageContaining(why);
    }
}
