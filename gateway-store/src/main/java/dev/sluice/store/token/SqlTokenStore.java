package dev.sluice.store.token;

import dev.sluice.auth.token.AccessToken;
import dev.sluice.auth.token.TokenStore;
import dev.sluice.core.change.Change;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import dev.sluice.store.oauth.SqlClientGrantStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

public final class SqlTokenStore implements TokenStore {
    private final Database database;

    public SqlTokenStore(Database database) {
        this.database = database;
    }

    @Override
    public void add(AccessToken token) {
        database.run(handle -> handle.createUpdate("""
                        INSERT INTO tokens (id, hash, user_id, name, scope, created_at, expires_at, last_used_at, revoked_at)
                        VALUES (:id, :hash, :user, :name, :scope, :created, :expires, :used, :revoked)
                        """)
                .bind("id", token.id())
                .bind("hash", token.hash())
                .bind("user", token.owner().id())
                .bind("name", token.name())
                .bind("scope", Values.label(token.scope()))
                .bind("created", millis(token.createdAt()))
                .bind("expires", millis(token.expiresAt()))
                .bind("used", millis(token.lastUsedAt()))
                .bind("revoked", millis(token.revokedAt()))
                .execute());
    }

    @Override
    public Optional<AccessToken> findByHash(String hash) {
        return database.run(handle -> select(handle, "hash = ?", hash)).stream().findFirst();
    }

    @Override
    public List<AccessToken> list(@Nullable User owner) {
        return database.run(
                handle -> owner == null ? select(handle, "TRUE") : select(handle, "user_id = ?", owner.id()));
    }

    @Override
    public Optional<AccessToken> revoke(String id, Instant at) {
        return Transaction.run(database, transaction -> {
            Handle handle = transaction.handle();
            handle.execute(
                    "UPDATE tokens SET revoked_at = ? WHERE id = ? AND revoked_at IS NULL", at.toEpochMilli(), id);
            Optional<AccessToken> token =
                    select(handle, "tokens.id = ?", id).stream().findFirst();
            token.ifPresent(revoked -> {
                transaction.publish(Change.Kind.TOKEN, revoked.hash());
                SqlClientGrantStore.endWhere(transaction, "personal_token = ?", revoked.hash());
            });
            return token;
        });
    }

    @Override
    public void markUsed(String id, Instant at) {
        long millis = at.toEpochMilli();
        database.update(
                "UPDATE tokens SET last_used_at = ? WHERE id = ? AND coalesce(last_used_at, 0) < ?",
                millis,
                id,
                millis);
    }

    private static List<AccessToken> select(Handle handle, String condition, Object... values) {
        String query = """
                SELECT tokens.*, users.name AS user_name FROM tokens JOIN users ON users.id = user_id
                WHERE %s ORDER BY created_at, tokens.id
                """.formatted(condition);
        return handle.select(query, values).map((row, context) -> token(row)).list();
    }

    private static AccessToken token(ResultSet row) throws SQLException {
        return new AccessToken(
                row.getString("id"),
                row.getString("hash"),
                new User(row.getString("user_id"), row.getString("user_name")),
                row.getString("name"),
                Columns.constant(row, "scope", Scope.class),
                Columns.instant(row, "created_at"),
                Columns.instant(row, "expires_at"),
                Columns.instantOrNull(row, "last_used_at"),
                Columns.instantOrNull(row, "revoked_at"));
    }

    private static @Nullable Long millis(@Nullable Instant instant) {
        return instant == null ? null : instant.toEpochMilli();
    }
}
