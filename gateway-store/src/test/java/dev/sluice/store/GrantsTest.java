package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.change.Change;
import dev.sluice.core.connector.Login;
import dev.sluice.core.vault.GrantKey;
import dev.sluice.core.vault.GrantStore;
import dev.sluice.core.vault.StoredGrant;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class GrantsTest extends StoreFixture {
    private static final Duration LONG = Duration.ofMinutes(5);

    @Test
    void connectingAgainReplacesTheGrantAndItsLease() {
        GrantStore grants = store().grants();
        StoredGrant first = grant("ana", "warehouse", "v1", "ANA");
        assertThat(grants.find(first.key())).isEmpty();
        assertThat(changesBy(() -> grants.connect(first)))
                .containsExactly(new Change(Change.Kind.GRANT, first.key().userId()));
        assertThat(grants.find(first.key()).orElseThrow())
                .usingRecursiveComparison()
                .isEqualTo(first);

        assertThat(grants.lease(first.key(), "v1", LONG)).isTrue();
        assertThat(grants.connect(grant("ana", "warehouse", "v2", "ANA"))).isTrue();
        assertThat(grants.lease(first.key(), "v2", LONG)).isTrue();
    }

    @Test
    void anUpstreamUserBelongsToOneUserOnEveryServer() {
        GrantStore grants = store().grants();
        assertThat(grants.connect(grant("ana", "warehouse", "v1", "ANA"))).isTrue();
        assertThat(grants.connect(grant("ana", "finance", "v2", "ANA"))).isTrue();
        StoredGrant shared = grant("ben", "support", "v3", "ana");
        assertThat(changesBy(() -> assertThat(grants.connect(shared)).isFalse()))
                .isEmpty();
        assertThat(grants.find(shared.key())).isEmpty();

        assertThat(grants.connect(new StoredGrant(
                        shared.key(),
                        "v4",
                        "b",
                        "https://other.example.com",
                        shared.login(),
                        new byte[1],
                        Instant.EPOCH)))
                .isTrue();
        assertThat(grants.connect(grant("cy", "chat", "v5", null))).isTrue();
        assertThat(grants.connect(grant("di", "chat", "v6", null))).isTrue();
    }

    @Test
    void ofUsersWhoRaceForAnUpstreamUserOneGetsIt() {
        List<Store> replicas = List.of(store(), open());
        assertThat(race(i -> replicas.get(i % 2).grants().connect(grant("user" + i, "warehouse", "v" + i, "SHARED"))))
                .containsOnlyOnce(true);
    }

    @Test
    void oneHoldsTheLeaseUntilItIsReleasedOrRunsOut() {
        List<Store> replicas = List.of(store(), open());
        GrantStore grants = store().grants();
        GrantKey key = connected();
        assertThat(race(i -> replicas.get(i % 2).grants().lease(key, "v1", LONG)))
                .containsOnlyOnce(true);
        grants.release(key, "v0");
        assertThat(grants.lease(key, "v1", LONG)).isFalse();
        grants.release(key, "v1");
        assertThat(grants.lease(key, "v0", LONG)).isFalse();
        assertThat(grants.lease(key, "v1", Duration.ZERO)).isTrue();
        assertThat(grants.lease(key, "v1", LONG)).isTrue();
    }

    @Test
    void refreshedTokensEndTheLeaseAndLeaveTheRevision() {
        GrantStore grants = store().grants();
        GrantKey key = connected();
        grants.lease(key, "v1", LONG);
        assertThat(changesBy(() -> assertThat(grants.replaceTokens(key, "v1", "v2", new byte[] {2}))
                        .isTrue()))
                .isEmpty();
        assertThat(grants.replaceTokens(key, "v1", "v3", new byte[] {3})).isFalse();
        assertThat(grants.find(key).orElseThrow().sealedTokens()).containsExactly(2);
        assertThat(grants.lease(key, "v2", LONG)).isTrue();
    }

    @Test
    void onlyTheCurrentVersionCanBeEnded() {
        GrantStore grants = store().grants();
        GrantKey key = connected();
        assertThat(changesBy(() -> grants.end(key, "v0"))).isEmpty();
        assertThat(changesBy(() -> grants.end(key, "v1"))).containsExactly(new Change(Change.Kind.GRANT, key.userId()));
        assertThat(grants.find(key)).isEmpty();
    }

    private GrantKey connected() {
        StoredGrant grant = grant("ana", "warehouse", "v1", "ANA");
        store().grants().connect(grant);
        return grant.key();
    }

    private StoredGrant grant(String user, String server, String version, String login) {
        return new StoredGrant(
                new GrantKey(store().users().named(user + "@example.com").id(), server),
                version,
                "binding",
                "https://acme.example.com",
                new Login(login, "ANALYST"),
                new byte[] {0, -1},
                Instant.ofEpochMilli(1234));
    }
}
