package dev.sluice.store.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.auth.upstream.RegistrationStore;
import dev.sluice.core.catalog.StoredDefinition;
import dev.sluice.core.change.Change;
import dev.sluice.core.connector.Login;
import dev.sluice.core.identity.User;
import dev.sluice.core.vault.Connection;
import dev.sluice.core.vault.ConnectionStore;
import dev.sluice.core.vault.GrantKey;
import dev.sluice.core.vault.OverrideStore;
import dev.sluice.core.vault.StoredGrant;
import dev.sluice.core.vault.StoredOverride;
import dev.sluice.store.StoreFixture;
import dev.sluice.store.config.Departures;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RevokingTest extends StoreFixture {
    private static final Instant NOON = Instant.parse("2027-01-01T12:00:00Z");
    private static final Change WAREHOUSE = new Change(Change.Kind.CREDENTIALS, "warehouse");

    @Test
    void anOverrideIsStoredReplacedAndRemoved() {
        OverrideStore overrides = new SqlOverrideStore(store().database());
        StoredOverride second = override("warehouse", "v2");
        GrantKey key = new GrantKey(second.user().id(), "warehouse");
        overrides.put(override("warehouse", "v1"));

        assertThat(changesBy(() -> overrides.put(second))).containsExactly(WAREHOUSE);
        assertThat(overrides.find(key).orElseThrow()).usingRecursiveComparison().isEqualTo(second);
        assertThat(changesBy(() -> overrides.remove(key))).containsExactly(WAREHOUSE);
        assertThat(overrides.on("warehouse")).isEmpty();
    }

    @Test
    void revokingOverridesLeavesOtherServersAlone() {
        OverrideStore overrides = new SqlOverrideStore(store().database());
        overrides.put(override("warehouse", "v1"));
        overrides.put(override("chat", "v2"));

        assertThat(changesBy(() -> overrides.revoke("warehouse", List.of(new byte[] {7}))))
                .containsExactly(WAREHOUSE);
        assertThat(overrides.all()).map(StoredOverride::server).containsExactly("chat");
        assertThat(overrides.revokedSecrets("warehouse")).containsExactly(new byte[] {7});
        assertThat(overrides.revokedSecrets("chat")).isEmpty();
    }

    @Test
    void neitherARefreshNorAConsentThatWasUnderWayOutlivesARevocation() {
        StoredGrant grant = connect("ana", "warehouse", NOON);
        connect("ana", "chat", NOON);
        assertThat(store().grants().lease(grant.key(), "v", Duration.ofMinutes(1)))
                .isTrue();
        connections().endAll("chat", NOON.minusSeconds(9));
        connections().endAll("chat", NOON.plusSeconds(1));

        assertThat(changesBy(() -> assertThat(connections().endAll("warehouse", NOON.plusSeconds(2)))
                        .hasSize(1)))
                .containsExactly(WAREHOUSE);
        assertThat(store().grants().replaceTokens(grant.key(), "v", "w", new byte[1]))
                .isFalse();
        assertThatThrownBy(() -> connect("ben", "warehouse", NOON.plusSeconds(1)))
                .hasMessageContaining("were revoked");
        assertThatThrownBy(() -> connect("ben", "chat", NOON)).hasMessageContaining("were revoked");
        assertThat(connections().to("warehouse")).isEmpty();

        connect("ben", "warehouse", NOON.plusSeconds(3));
        assertThat(connections().to("warehouse")).hasSize(1);
    }

    @Test
    void oneConnectionEndsAlone() {
        GrantKey key = connect("ana", "warehouse", NOON).key();
        connect("ana", "chat", NOON);
        connect("ben", "warehouse", NOON);

        assertThat(connections().end(key))
                .contains(new Connection(user("ana"), "warehouse", new Login("ana", "R"), NOON));
        assertThat(changesBy(() -> assertThat(connections().end(key)).isEmpty()))
                .isEmpty();
        assertThat(connections().of(key.userId())).map(Connection::server).containsExactly("chat");
        assertThat(connections().to("warehouse")).map(Connection::user).containsExactly(user("ben"));
    }

    @Test
    void onlyGrantsUnderTheirServersBindingAreKept() {
        Stream.of("kept", "moved", "gone").forEach(server -> connect("ana", server, NOON));

        assertThat(changesBy(() -> connections().keepOnly(Map.of("kept", "binding", "moved", "other"))))
                .map(Change::key)
                .containsExactly("moved");
        assertThat(connections().of(user("ana").id())).map(Connection::server).containsExactly("gone", "kept");
    }

    @Test
    void whatAServerHeldWaitsAWeekForItToReturnToTheFile() {
        Stream.of("late", "soon").forEach(server -> connect("ana", server, NOON));
        Departures departures = new Departures(store().database());
        departures.afterFileEdit(Set.of("late", "soon"), Set.of());
        store().database()
                .update(
                        "UPDATE absent_servers SET since = since - ? WHERE server = 'late'",
                        Duration.ofDays(8).toMillis());

        departures.afterFileEdit(Set.of(), Set.of("late", "soon"));

        assertThat(connections().of(user("ana").id())).map(Connection::server).containsExactly("soon");
    }

    @Test
    void aServerThatIsDeletedOrCreatedThroughTheApiHoldsNothing() {
        RegistrationStore registrations = new SqlRegistrationStore(store().database());
        OverrideStore overrides = new SqlOverrideStore(store().database());
        for (String server : List.of("deleted", "reused")) {
            registrations.add(server, "binding", new byte[1]);
            connect("ana", server, NOON);
            overrides.put(override(server, "v"));
            store().definitions().save(server, List.of(new StoredDefinition("echo", "{}", "{}")));
        }
        Departures departures = new Departures(store().database());
        departures.afterFileEdit(Set.of("deleted", "reused"), Set.of("deleted"));

        departures.afterApiEdit(Set.of("deleted"), Set.of("reused"));

        assertThat(overrides.all()).isEmpty();
        assertThat(List.of("deleted", "reused")).allSatisfy(server -> {
            assertThat(connections().to(server)).isEmpty();
            assertThat(store().definitions().definitions(server)).isEmpty();
            assertThat(registrations.find(server, "binding")).isEmpty();
        });
    }

    @Test
    void grantsDoNotPassToAnAuthorizationServerThatIsDiscoveredLater() {
        RegistrationStore registrations = new SqlRegistrationStore(store().database());
        registrations.add("warehouse", "binding", new byte[] {1});
        connect("ana", "warehouse", NOON);
        assertThat(changesBy(() -> registrations.add("warehouse", "binding", new byte[] {2})))
                .isEmpty();

        registrations.remove("warehouse");

        assertThat(changesBy(() -> registrations.add("warehouse", "binding", new byte[] {3})))
                .containsExactly(WAREHOUSE);
        assertThat(connections().to("warehouse")).isEmpty();
    }

    private ConnectionStore connections() {
        return new SqlConnectionStore(store().database());
    }

    private User user(String name) {
        return store().users().named(name + "@example.com");
    }

    private StoredOverride override(String server, String version) {
        return new StoredOverride(
                user("ana"), server, version, "binding", "pat", new Login("ANA", null), new byte[] {1}, NOON);
    }

    private StoredGrant connect(String name, String server, Instant at) {
        StoredGrant grant = new StoredGrant(
                new GrantKey(user(name).id(), server),
                "v",
                "binding",
                "https://example.com",
                new Login(name, "R"),
                new byte[1],
                at);
        assertThat(store().grants().connect(grant)).isTrue();
        return grant;
    }
}
