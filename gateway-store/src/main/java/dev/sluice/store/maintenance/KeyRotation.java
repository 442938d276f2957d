package dev.sluice.store.maintenance;

import dev.sluice.core.crypto.MasterKeys;
import dev.sluice.store.database.Database;
import dev.sluice.store.database.StoreException;

public final class KeyRotation {
    private KeyRotation() {}

    /** Seals the data key with the first of the keys. One synced statement does it, so a crash leaves either key in force. */
    public static void rotate(Database database, MasterKeys keys) {
        String before = database.run(handle -> handle.select("SELECT sealed_key FROM store")
                .mapTo(String.class)
                .one());
        boolean rotated = keys.reseal(before)
                .filter(after ->
                        database.update("UPDATE store SET sealed_key = ? WHERE sealed_key = ?", after, before) == 1)
                .isPresent();
        if (!rotated) {
            throw new StoreException("Another rotation came first, so this one changed nothing.");
        }
    }
}
