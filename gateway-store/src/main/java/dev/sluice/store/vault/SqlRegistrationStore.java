package dev.sluice.store.vault;

import dev.sluice.auth.upstream.RegistrationStore;
import dev.sluice.core.change.Change;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Database;
import java.util.Optional;

public final class SqlRegistrationStore implements RegistrationStore {
    private final Database database;

    public SqlRegistrationStore(Database database) {
        this.database = database;
    }

    @Override
    public Optional<byte[]> find(String server, String binding) {
        return database.run(handle -> handle.select(
                        "SELECT sealed FROM registrations WHERE server = ? AND binding = ?", server, binding)
                .mapTo(byte[].class)
                .findOne());
    }

    @Override
    public void add(String server, String binding, byte[] sealed) {
        Transaction.run(database, transaction -> {
            boolean added = transaction.handle().execute("""
                INSERT INTO registrations (server, binding, sealed) VALUES (?, ?, ?)
                ON CONFLICT (server) DO UPDATE SET binding = excluded.binding, sealed = excluded.sealed
                WHERE registrations.binding <> excluded.binding
                """, server, binding, sealed) == 1;
            // They were given to an earlier client, perhaps at another token endpoint.
            if (added
                    && transaction
                                    .handle()
                                    .execute("DELETE FROM grants WHERE server = ? AND binding = ?", server, binding)
                            > 0) {
                transaction.publish(Change.Kind.CREDENTIALS, server);
            }
            return added;
        });
    }

    @Override
    public void remove(String server) {
        database.update("DELETE FROM registrations WHERE server = ?", server);
    }
}
