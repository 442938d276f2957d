package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.auth.client.Client;
import dev.sluice.auth.client.OAuthServerSettings;
import dev.sluice.auth.grant.TokenIssuer;
import dev.sluice.auth.idp.RenewalStore;
import dev.sluice.auth.session.SessionStore;
import dev.sluice.auth.user.Profile;
import dev.sluice.core.change.Change;
import dev.sluice.core.config.Section;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.Json;
import dev.sluice.store.identity.SqlLoginStore;
import dev.sluice.store.identity.SqlProfileStore;
import dev.sluice.store.identity.SqlRenewalStore;
import dev.sluice.store.identity.SqlSessionStore;
import dev.sluice.store.oauth.SqlClientGrantStore;
import dev.sluice.store.oauth.SqlClientStore;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SignInTest extends StoreFixture {
    private static final String ACCOUNT = "https://acme.example";
    private static final Client APP = new Client("app", "App", List.of("http://localhost/cb"), null);

    private Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private User ana;
    private SqlProfileStore profiles;
    private SqlClientGrantStore grants;
    private TokenIssuer issuer;

    @BeforeEach
    void openStores() {
        ana = store().users().named("ana@example.com");
        profiles = new SqlProfileStore(store().database());
        grants = new SqlClientGrantStore(store().database());
        OAuthServerSettings defaults = Section.read(Json.object(), OAuthServerSettings::read);
        issuer = new TokenIssuer(grants, () -> defaults, grant -> true, () -> now);
    }

    @Test
    void parallelRefreshesAllWorkAndOneAfterTheGraceEndsTheFamily() {
        TokenIssuer.Pair first = signIn();
        List<TokenIssuer.Pair> pairs = race(i -> refresh(first));
        now = now.plusSeconds(31);
        assertThat(changesBy(() -> assertThatThrownBy(() -> refresh(first)).hasMessageContaining("already used")))
                .hasSize(9)
                .contains(new Change(
                        Change.Kind.TOKEN, Digests.sha256(pairs.get(0).access().reveal())));
        assertThatThrownBy(() -> refresh(pairs.get(0))).hasMessageContaining("unknown");
    }

    @Test
    void codesExpireAndGrantsEndWhenIdleOrOld() {
        String code = code();
        TokenIssuer.Pair idle = signIn();
        TokenIssuer.Pair busy = signIn();
        assertThat(grants.list(ana, now)).hasSize(2);
        for (int i = 0; i < 3; i++) {
            now = now.plus(Duration.ofDays(29));
            busy = refresh(busy);
        }
        assertThatThrownBy(() -> issuer.redeem(code, "app", grant -> {})).hasMessageContaining("expired");
        assertThatThrownBy(() -> refresh(idle)).hasMessageContaining("expired");
        TokenIssuer.Pair old = busy;
        now = now.plus(Duration.ofDays(3));
        assertThatThrownBy(() -> refresh(old)).hasMessageContaining("expired");
        assertThat(grants.list(ana, now)).isEmpty();
    }

    @Test
    void theOldestUnusedRegistrationsMakeRoomAndAllExpire() {
        SqlClientStore clients = new SqlClientStore(store().database());
        for (int i = 0; i < 5; i++) {
            clients.add(new Client("c" + i, "App", APP.redirectUris(), null), now, now.plusSeconds(10 + i), 2);
            clients.keep("c0", now.plusSeconds(5));
        }
        assertThat(IntStream.range(0, 5).filter(i -> clients.find("c" + i, now).isPresent()))
                .containsExactly(0, 3, 4);
        assertThat(clients.find("c4", now.plusSeconds(14))).isEmpty();
    }

    @Test
    void deactivatingIsOneTransactionWithTheCallersWork() {
        SqlSessionStore sessions = new SqlSessionStore(store().database());
        sessions.add(new SessionStore.Session("hash", ana.id(), null, now.plusSeconds(600)));
        signIn();
        assertThatThrownBy(() -> profiles.deactivate(ana, now, () -> {
                    throw new IllegalStateException("no log");
                }))
                .hasMessage("no log");
        assertThat(sessions.find("hash")).isPresent();

        assertThat(changesBy(() -> profiles.deactivate(ana, now, () -> {})))
                .contains(new Change(Change.Kind.USER, ana.id()));
        assertThat(sessions.find("hash")).isEmpty();
        assertThat(grants.list(ana, now)).isEmpty();
        assertThat(profiles.vouch(ana, Set.of("data"), now.plusSeconds(1)).objection())
                .isPresent();
        assertThat(profiles.deactivate(ana, now, () -> {})).isFalse();
        assertThat(profiles.reactivate(ana, () -> {})).isTrue();
        assertThat(profiles.list()).containsExactly(new Profile(ana, null, Set.of(), null, null, null));
    }

    @Test
    void onlyAChangeOfGroupsMovesTheRevisionAndOnlyLaterWordLiftsADisowning() {
        assertThat(changesBy(() -> {
                    profiles.vouch(ana, Set.of("data"), now);
                    profiles.vouch(ana, Set.of("data"), now.plusSeconds(1));
                }))
                .isEmpty();
        assertThat(changesBy(() -> profiles.vouch(ana, Set.of("pii"), now.plusSeconds(2))))
                .hasSize(1);
        profiles.disown(ana.id(), now.plusSeconds(9));
        assertThat(profiles.vouch(ana, Set.of("pii"), now.plusSeconds(8)).objection())
                .isPresent();
        profiles.vouch(ana, Set.of("pii"), now.plusSeconds(10));
        assertThat(profiles.find(ana.id()))
                .contains(new Profile(ana, null, Set.of("pii"), now.plusSeconds(10), null, null));
    }

    @Test
    void oneReplicaRechecksAUserAndALaterSignInOutranksItsVerdict() {
        SqlRenewalStore renewals = new SqlRenewalStore(store().database());
        renewals.put(ana.id(), new byte[] {1});
        assertThat(renewals.lease(Duration.ofHours(1), Duration.ofHours(1))).isEmpty();
        List<RenewalStore.Leased> leased = race(i -> renewals.lease(Duration.ZERO, Duration.ofHours(1))).stream()
                .flatMap(Optional::stream)
                .toList();
        assertThat(leased).hasSize(1);
        renewals.put(ana.id(), new byte[] {2});
        renewals.replace(leased.get(0), new byte[] {3});
        renewals.end(leased.get(0), () -> {
            throw new AssertionError();
        });
        assertThat(renewals.lease(Duration.ZERO, Duration.ZERO).orElseThrow().sealed())
                .containsExactly(2);
    }

    @Test
    void aLoginClaimsOnlyAUserWhoIsNobodyElse() {
        SqlLoginStore logins = new SqlLoginStore(store().database());
        User ben = store().users().identify("okta", "1", "ben@example.com").orElseThrow();
        assertThat(logins.claim(ACCOUNT, "BEN", ben.name())).isEmpty();
        assertThat(logins.claim(ACCOUNT, "ANA", ana.name())).contains(ana);
        assertThat(logins.claim(ACCOUNT, "ana", ana.name())).isEmpty();
        assertThat(logins.claim("https://other.example", "ANA", ana.name())).isEmpty();
        assertThat(logins.tie(ACCOUNT, "ANA", ben)).isFalse();
        assertThat(logins.tie(ACCOUNT, "ANA2", ana)).isTrue();
        assertThat(logins.owner(ACCOUNT, "ANA")).isEmpty();
    }

    private String code() {
        return issuer.code(ana, APP, "warehouse", URI.create("http://localhost/cb"), "challenge", null)
                .reveal();
    }

    private TokenIssuer.Pair signIn() {
        return issuer.redeem(code(), "app", grant -> {});
    }

    private TokenIssuer.Pair refresh(TokenIssuer.Pair pair) {
        return issuer.refresh(pair.refresh().reveal(), "app", grant -> {});
    }
}
