package dev.sluice.store.oauth;

import dev.sluice.auth.client.Client;
import dev.sluice.auth.client.ClientStore;
import dev.sluice.core.json.Json;
import dev.sluice.store.database.Database;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

public final class SqlClientStore implements ClientStore {
    private final Database database;

    public SqlClientStore(Database database) {
        this.database = database;
    }

    @Override
    public void add(Client client, Instant now, Instant expiresAt, int mostUnused) {
        database.run(connection -> connection.inTransaction(handle -> {
            handle.execute("DELETE FROM oauth_clients WHERE expires_at <= ?", now.toEpochMilli());
            handle.execute("""
                    DELETE FROM oauth_clients WHERE used = 0 AND expires_at <= (
                        SELECT expires_at FROM oauth_clients WHERE used = 0 ORDER BY expires_at DESC LIMIT 1 OFFSET ?)
                    """, mostUnused - 1);
            return handle.createUpdate("""
                            INSERT INTO oauth_clients (id, name, redirect_uris, secret_hash, used, expires_at)
                            VALUES (:id, :name, :redirects, :secret, 0, :expires)
                            """)
                    .bind("id", client.id())
                    .bind("name", client.name())
                    .bind("redirects", Json.MAPPER.writeValueAsString(client.redirectUris()))
                    .bind("secret", client.secretHash())
                    .bind("expires", expiresAt.toEpochMilli())
                    .execute();
        }));
    }

    @Override
    public Optional<Client> find(String id, Instant now) {
        return database.run(handle -> handle.select(
                        "SELECT * FROM oauth_clients WHERE id = ? AND expires_at > ?", id, now.toEpochMilli())
                .map((row, context) -> new Client(
                        id,
                        row.getString("name"),
                        List.of(Json.MAPPER.readValue(row.getString("redirect_uris"), String[].class)),
                        row.getString("secret_hash")))
                .findOne());
    }

    @Override
    public void keep(String id, Instant expiresAt) {
        database.update("UPDATE oauth_clients SET used = 1, expires_at = ? WHERE id = ?", expiresAt.toEpochMilli(), id);
    }
}
