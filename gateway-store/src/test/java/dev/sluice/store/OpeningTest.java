package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.core.crypto.MasterKeys;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.identity.User;
import dev.sluice.store.database.StoreException;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OpeningTest extends StoreFixture {
    @Test
    void anotherKeyIsRefusedAndChangesNothing() {
        User ana = store().users().named("ana@example.com");
        assertThatThrownBy(() ->
                        Store.open(place.location(), () -> new MasterKeys(List.of(Randoms.bytes(32))), () -> loop))
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("was set up with another encryption key");
        assertThat(open().users().findById(ana.id())).contains(ana);
    }

    @Test
    void aNewerSchemaIsRefused() throws SQLException {
        store().close();
        place.execute("UPDATE migrations SET version = '999'");
        assertThatThrownBy(this::open)
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("has schema version 999");
    }

    @Test
    void aCurrentSchemaIsNotMigratedAgain() throws SQLException {
        store().close();
        place.execute("UPDATE migrations SET checksum = 0"); // Flyway would object
        assertThat(open().tokens().list(null)).isEmpty();
    }

    @Test
    void manyMayOpenAnEmptyDatabaseAtOnce() {
        assertThat(Set.copyOf(race(i -> open().users().named("ana@example.com"))))
                .hasSize(1);
    }
}
