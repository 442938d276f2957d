package dev.sluice.store.oauth;

import dev.sluice.auth.grant.ClientGrant;
import dev.sluice.auth.grant.ClientGrantStore;
import dev.sluice.core.change.Change;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.User;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

public final class SqlClientGrantStore implements ClientGrantStore {
    /** Six weeks of hourly refreshes: spent tokens are kept so that a replay is recognised. */
    private static final int MOST_TOKENS = 2_000;

    private static final String GRANTS =
            " client_grants.*, users.name AS user_name FROM client_grants JOIN users ON users.id = user_id ";

    private final Database database;

    public SqlClientGrantStore(Database database) {
        this.database = database;
    }

    /** Ends the grants that a condition on {@code client_grants} picks, and has caches forget their access tokens. */
    public static void endWhere(Transaction transaction, String condition, String value) {
        transaction
                .handle()
                .select(
                        "SELECT hash FROM client_tokens JOIN client_grants ON id = grant_id WHERE kind = 'access' AND "
                                + condition,
                        value)
                .mapTo(String.class)
                .list()
                .forEach(hash -> transaction.publish(Change.Kind.TOKEN, hash));
        transaction.handle().execute("DELETE FROM client_grants WHERE " + condition, value);
    }

    @Override
    public <T> T atomically(Supplier<T> work) {
        return Transaction.run(database, transaction -> work.get());
    }

    @Override
    public void add(ClientGrant grant) {
        database.update(
                "DELETE FROM client_grants WHERE expires_at <= ?",
                grant.createdAt().toEpochMilli());
        database.run(handle -> handle.createUpdate("""
                        INSERT INTO client_grants (id, user_id, client_id, client_name, server, redirect_uri, challenge,
                                                   personal_token, created_at, expires_at)
                        VALUES (:id, :user, :client, :name, :server, :redirect, :challenge, :token, :created, :expires)
                        """)
                .bind("id", grant.id())
                .bind("user", grant.user().id())
                .bind("client", grant.clientId())
                .bind("name", grant.clientName())
                .bind("server", grant.server())
                .bind("redirect", grant.redirectUri())
                .bind("challenge", grant.challenge())
                .bind("token", grant.personalToken())
                .bind("created", grant.createdAt().toEpochMilli())
                .bind("expires", grant.expiresAt().toEpochMilli())
                .execute());
    }

    @Override
    public void issue(Issued issued, Instant now) {
        String grant = issued.grant().id();
        // Access tokens go only once they have expired, since a cache may still hold them.
        database.update("""
                DELETE FROM client_tokens WHERE grant_id = ? AND (
                    (kind = 'access' AND token_expires_at <= ?) OR (kind = 'refresh' AND issued_at < (
                        SELECT issued_at FROM client_tokens WHERE grant_id = ? ORDER BY issued_at DESC LIMIT 1 OFFSET ?)))
                """, grant, now.toEpochMilli(), grant, MOST_TOKENS);
        database.update(
                "INSERT INTO client_tokens (hash, kind, grant_id, issued_at, token_expires_at) VALUES (?, ?, ?, ?, ?)",
                issued.hash(),
                Values.label(issued.kind()),
                grant,
                now.toEpochMilli(),
                issued.expiresAt().toEpochMilli());
    }

    @Override
    public Optional<Issued> find(String hash) {
        return database.run(handle -> handle.select(
                        "SELECT client_tokens.*," + GRANTS
                                + "JOIN client_tokens ON grant_id = client_grants.id WHERE hash = ?",
                        hash)
                .map((row, context) -> new Issued(
                        hash,
                        Columns.constant(row, "kind", Kind.class),
                        grant(row),
                        Columns.instant(row, "token_expires_at"),
                        Columns.instantOrNull(row, "spent_at")))
                .findOne());
    }

    @Override
    public void spend(Issued issued, Instant now, Instant grantExpiresAt) {
        database.update(
                "UPDATE client_tokens SET spent_at = ? WHERE hash = ? AND spent_at IS NULL",
                now.toEpochMilli(),
                issued.hash());
        database.update(
                "UPDATE client_grants SET refreshed_at = ?, expires_at = ? WHERE id = ?",
                now.toEpochMilli(),
                grantExpiresAt.toEpochMilli(),
                issued.grant().id());
    }

    @Override
    public List<ClientGrant> list(User user, Instant now) {
        String query = "SELECT" + GRANTS
                + "WHERE user_id = ? AND refreshed_at IS NOT NULL AND expires_at > ? ORDER BY created_at";
        return database.run(handle -> handle.select(query, user.id(), now.toEpochMilli())
                .map((row, context) -> grant(row))
                .list());
    }

    @Override
    public void end(String grantId) {
        Transaction.run(database, transaction -> {
            endWhere(transaction, "id = ?", grantId);
            return grantId;
        });
    }

    private static ClientGrant grant(ResultSet row) throws SQLException {
        return new ClientGrant(
                row.getString("id"),
                new User(row.getString("user_id"), row.getString("user_name")),
                row.getString("client_id"),
                row.getString("client_name"),
                row.getString("server"),
                row.getString("redirect_uri"),
                row.getString("challenge"),
                row.getString("personal_token"),
                Columns.instant(row, "created_at"),
                Columns.instantOrNull(row, "refreshed_at"),
                Columns.instant(row, "expires_at"));
    }
}
