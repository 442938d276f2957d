package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.auth.ticket.TicketStore;
import dev.sluice.auth.token.AccessToken;
import dev.sluice.auth.token.TokenStore;
import dev.sluice.core.change.Change;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import dev.sluice.store.database.StoreException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;

class AccountsTest extends StoreFixture {
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

    @Test
    void aNameHasOneUserHoweverManyAskAtOnce() {
        UserStore users = store().users();
        assertThat(users.findByName("ana@example.com")).isEmpty();
        Set<User> created = Set.copyOf(race(i -> users.named("ana@example.com")));
        assertThat(created).hasSize(1);
        User ana = created.iterator().next();
        assertThat(users.findByName("ana@example.com")).contains(ana);
        assertThat(users.findById(ana.id())).contains(ana);
        assertThat(users.findById("nobody")).isEmpty();
    }

    @Test
    void aSubjectIsTiedForGoodAndItsEmailFollowsIfFree() {
        UserStore users = store().users();
        User ana = users.named("ana@example.com");
        users.named("ben@example.com");
        assertThat(users.identify("okta", "1", "ana@example.com")).contains(ana);
        assertThat(users.identify("okta", "2", "ana@example.com")).isEmpty();
        assertThat(users.identify("entra", "1", "ana@example.com")).isEmpty();
        assertThat(changesBy(() -> assertThat(users.identify("okta", "1", "ben@example.com"))
                        .contains(ana)))
                .isEmpty();

        User renamed = new User(ana.id(), "ana.new@example.com");
        assertThat(changesBy(() ->
                        assertThat(users.identify("okta", "1", renamed.name())).contains(renamed)))
                .containsExactly(new Change(Change.Kind.USER, ana.id()));
        assertThat(users.findByName(ana.name())).isEmpty();
    }

    @Test
    void ofSubjectsThatRaceForAnEmailOneGetsIt() {
        UserStore users = store().users();
        assertThat(race(i -> users.identify("okta", "s" + i, "ana@example.com")))
                .filteredOn(Optional::isPresent)
                .hasSize(1);
        assertThat(Set.copyOf(race(
                        i -> users.identify("okta", "ben", "ben@example.com").orElseThrow())))
                .hasSize(1);
    }

    @Test
    void tokensAreFoundAndListedOldestFirst() {
        TokenStore tokens = store().tokens();
        AccessToken later = token("a", "ana@example.com", NOON.plusSeconds(1));
        AccessToken earlier = token("b", "ben@example.com", NOON);
        tokens.add(later);
        tokens.add(earlier);
        assertThat(tokens.findByHash("hash-a")).contains(later);
        assertThat(tokens.findByHash("other")).isEmpty();
        assertThat(tokens.list(null)).containsExactly(earlier, later);
        assertThat(tokens.list(later.owner())).containsExactly(later);

        tokens.markUsed("a", NOON.plusSeconds(9));
        tokens.markUsed("a", NOON.plusSeconds(5));
        assertThat(tokens.findByHash("hash-a").orElseThrow().lastUsedAt()).isEqualTo(NOON.plusSeconds(9));
    }

    @Test
    void revokingPublishesTheHashAndKeepsTheFirstTime() {
        TokenStore tokens = store().tokens();
        tokens.add(token("a", "ana@example.com", NOON));
        assertThat(changesBy(() -> tokens.revoke("a", NOON))).containsExactly(new Change(Change.Kind.TOKEN, "hash-a"));
        assertThat(tokens.revoke("a", NOON.plusSeconds(5)).orElseThrow().revokedAt())
                .isEqualTo(NOON);
        assertThat(tokens.revoke("other", NOON)).isEmpty();
    }

    @Test
    void aFailedStatementDoesNotQuoteItsValues() {
        AccessToken token = token("a", "ana@example.com", NOON);
        store().tokens().add(token);
        assertThatThrownBy(() -> store().tokens().add(token))
                .isInstanceOf(StoreException.class)
                .satisfies(
                        failure -> assertThat(Throwables.getStackTrace(failure)).doesNotContain("hash-a"));
    }

    @Test
    void aTicketWorksOnceAndUntilItExpires() {
        TicketStore tickets = store().tickets();
        Instant expiry = Instant.now().plusSeconds(600).truncatedTo(ChronoUnit.SECONDS);
        tickets.put("stale", new byte[] {1}, Instant.EPOCH.plusSeconds(1));
        tickets.put("fresh", new byte[] {0, 2}, expiry);
        assertThat(tickets.take("stale", Instant.EPOCH)).as("cleared away").isEmpty();
        assertThat(tickets.take("fresh", expiry)).isEmpty();
        assertThat(race(i -> tickets.take("fresh", expiry.minusMillis(1))).stream()
                        .flatMap(Optional::stream))
                .containsExactly(new byte[] {0, 2});
    }

    private AccessToken token(String id, String owner, Instant createdAt) {
        return new AccessToken(
                id,
                "hash-" + id,
                store().users().named(owner),
                "laptop",
                Scope.MCP,
                createdAt,
                createdAt.plusSeconds(60),
                null,
                null);
    }
}
