package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.core.crypto.Keyring;
import dev.sluice.core.crypto.MasterKeys;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.store.database.Database;
import dev.sluice.store.maintenance.KeyRotation;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class KeyRotationTest extends StoreFixture {
    private static final MasterKeys BOTH =
            new MasterKeys(List.of(Randoms.bytes(Sealer.KEY_BYTES), new byte[Sealer.KEY_BYTES]));

    @Test
    void theOldKeyWithAnOldCopyOpensNothingInTheStoreAndNothingIsLost() throws InterruptedException {
        Database withOldKeyAlone = store().database();
        Keyring copied = KEY.open(withOldKeyAlone.run(handle ->
                        handle.select(Database.DATA_KEYS).mapTo(String.class).one()))
                .orElseThrow();
        Sealer thief = new Sealer(copied, () -> copied);
        try (Database command = Database.open(place.location(), () -> BOTH);
                Database gateway = Database.open(place.location(), () -> BOTH)) {
            for (int i = 0; i < 45; i++) {
                gateway.update(
                        "INSERT INTO revoked_secrets VALUES ('warehouse', ?)",
                        gateway.sealer().seal("secret", "ana"));
            }
            String cookie = gateway.sealer().sealToText("ana", "visitor");
            assertThat(stored(gateway))
                    .allMatch(value -> thief.open(value, "ana").isPresent());

            KeyRotation.replaceKeys(command, BOTH);
            assertThat(KeyRotation.reseal(command)).isEqualTo(45);

            assertThat(stored(gateway)).hasSize(45).allSatisfy(value -> {
                assertThat(thief.open(value, "ana")).isEmpty();
                assertThat(gateway.sealer().open(value, "ana")).hasValue("secret");
            });
            assertThat(gateway.sealer().openText(cookie, "visitor")).hasValue("ana");
            assertThat(gateway.sealer().openProof(cookie, "visitor")).isEmpty();
            assertThatThrownBy(
                            () -> withOldKeyAlone.sealer().open(stored(gateway).get(0), "ana"))
                    .hasMessageContaining("another encryption key");
        }
    }

    @Test
    void aServingGatewaySealsWithTheNewKeyOnceItHasCaughtUp() {
        try (Store gateway = Store.open(place.location(), () -> BOTH, () -> loop)) {
            Sealer sealer = gateway.database().sealer();
            String before = sealer.sealToText("ana", "visitor");
            gateway.revisions().catchUp().join();

            KeyRotation.replaceKeys(gateway.database(), BOTH);
            gateway.revisions().catchUp().join();

            assertThat(sealer.openProof(before, "visitor")).isEmpty();
            assertThat(sealer.openProof(sealer.sealToText("ana", "visitor"), "visitor"))
                    .hasValue("ana");
        }
    }

    @Test
    void aGatewayThatLacksTheNewKeyIsUnreadyAndSealsNothingUntilItHasIt() {
        AtomicReference<MasterKeys> keys = new AtomicReference<>(KEY);
        try (Store gateway = Store.open(place.location(), keys::get, () -> loop)) {
            Sealer sealer = gateway.database().sealer();
            String cookie = sealer.sealToText("ana", "visitor");
            gateway.revisions().catchUp().join();

            KeyRotation.replaceKeys(gateway.database(), BOTH);
            gateway.revisions().catchUp().join();

            assertThat(gateway.isHealthy()).isFalse();
            assertThatThrownBy(() -> sealer.seal("secret", "ana")).hasMessageContaining("another encryption key");
            assertThatThrownBy(() -> sealer.openProof(cookie, "visitor"))
                    .hasMessageContaining("another encryption key");

            keys.set(BOTH);
            sealer.catchUp();
            await().until(gateway::isHealthy);
        }
    }

    private static List<byte[]> stored(Database database) {
        return database.run(handle -> handle.select("SELECT sealed_digest FROM revoked_secrets")
                .mapTo(byte[].class)
                .list());
    }
}
