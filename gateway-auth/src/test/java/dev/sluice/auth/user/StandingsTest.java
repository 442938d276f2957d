package dev.sluice.auth.user;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.auth.bearer.TokenKind;
import dev.sluice.auth.fixture.ManualClock;
import dev.sluice.auth.fixture.ManualRevisions;
import dev.sluice.auth.fixture.MemoryProfiles;
import dev.sluice.auth.fixture.MemoryTokens;
import dev.sluice.auth.fixture.MemoryUsers;
import dev.sluice.auth.token.AccessTokenAuthenticator;
import dev.sluice.auth.token.AccessTokens;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StandingsTest {
    private final ManualClock clock = new ManualClock();
    private final ManualRevisions revisions = new ManualRevisions();
    private final MemoryUsers users = new MemoryUsers();
    private final MemoryTokens tokens = new MemoryTokens(revisions);
    private final User ana = users.named("ana@example.com");
    private final String token = new AccessTokens(tokens, clock)
            .create(ana, "laptop", Scope.MCP)
            .secret()
            .reveal();
    private final AtomicInteger reads = new AtomicInteger();
    private boolean providerIsConfigured = true;
    private final Standings standings =
            new Standings(new MemoryProfiles(users), any -> providerIsConfigured, revisions, clock, read -> {
                reads.incrementAndGet();
                read.run();
            });
    private final TokenKind kind =
            standings.over(new AccessTokenAuthenticator(tokens, revisions, clock, Runnable::run));

    @BeforeEach
    void vouch() {
        standings.vouch(ana, Set.of("data", "pii"), clock.instant());
    }

    @Test
    void groupsLapseADayAfterTheLastCheck() {
        clock.advance(Duration.ofDays(1).minusSeconds(1));
        assertThat(groups()).containsOnly("data", "pii");
        clock.advance(Duration.ofSeconds(1));
        assertThat(groups()).isEmpty();
    }

    @Test
    void aCheckThatChangesNothingStillPutsTheLapseOff() {
        clock.advance(Duration.ofDays(1).minusSeconds(1));
        assertThat(groups()).isNotEmpty();
        vouch();
        clock.advance(Duration.ofSeconds(2));
        assertThat(groups()).containsOnly("data", "pii");
    }

    @Test
    void olderWordIsIgnoredAndWordOfTheSameMomentOnlyNarrows() {
        standings.vouch(ana, Set.of("admins"), clock.instant().minusSeconds(1));
        standings.vouch(ana, Set.of("data", "admins"), clock.instant());
        assertThat(groups()).containsOnly("data");
    }

    @Test
    void aWarmTokenReadsNothingYetLosesItsGroupsWithItsProvider() {
        assertThat(groups()).isNotEmpty();
        providerIsConfigured = false;
        assertThat(groups()).isEmpty();
        assertThat(reads).hasValue(1);
    }

    private Set<String> groups() {
        return kind.authenticate(token).join().idpGroups();
    }
}
