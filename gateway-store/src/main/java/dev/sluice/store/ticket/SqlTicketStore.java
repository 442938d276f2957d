package dev.sluice.store.ticket;

import dev.sluice.auth.ticket.TicketStore;
import dev.sluice.store.database.Database;
import java.time.Instant;
import java.util.Optional;

public final class SqlTicketStore implements TicketStore {
    private final Database database;

    public SqlTicketStore(Database database) {
        this.database = database;
    }

    @Override
    public void put(String hash, byte[] sealed, Instant expiresAt) {
        database.update(
                "DELETE FROM tickets WHERE expires_at <= " + database.dialect().now());
        database.update(
                "INSERT INTO tickets (hash, sealed, expires_at) VALUES (?, ?, ?)",
                hash,
                sealed,
                expiresAt.toEpochMilli());
    }

    @Override
    public Optional<byte[]> take(String hash, Instant now) {
        return database.run(handle -> handle.select(
                        "DELETE FROM tickets WHERE hash = ? AND expires_at > ? RETURNING sealed",
                        hash,
                        now.toEpochMilli())
                .mapTo(byte[].class)
                .findOne());
    }
}
