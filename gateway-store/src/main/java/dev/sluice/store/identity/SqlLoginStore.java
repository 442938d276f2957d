package dev.sluice.store.identity;

import dev.sluice.auth.user.LoginStore;
import dev.sluice.core.identity.User;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Database;
import java.util.Optional;

public final class SqlLoginStore implements LoginStore {
    private final Database database;

    public SqlLoginStore(Database database) {
        this.database = database;
    }

    @Override
    public Optional<User> owner(String origin, String login) {
        return database.run(handle -> handle.select(
                        "SELECT id, name FROM users JOIN logins ON user_id = id WHERE origin = ? AND login = ?",
                        origin,
                        login)
                .map((row, context) -> new User(row.getString("id"), row.getString("name")))
                .findOne());
    }

    @Override
    public Optional<User> claim(String origin, String login, String email) {
        return Transaction.run(database, transaction -> {
            transaction
                    .handle()
                    .execute(
                            """
                    INSERT INTO logins (user_id, origin, login)
                    SELECT id, ?, ? FROM users WHERE id = ? AND issuer IS NULL AND NOT EXISTS (
                        SELECT 1 FROM grants WHERE user_id = users.id AND upstream = ? AND upstream_user <> ?)
                    ON CONFLICT DO NOTHING
                    """,
                            origin,
                            login,
                            new SqlUserStore(database).named(email).id(),
                            origin,
                            login);
            return owner(origin, login);
        });
    }

    @Override
    public boolean tie(String origin, String login, User user) {
        return Transaction.run(
                database,
                transaction -> owner(origin, login)
                        .map(owner -> owner.id().equals(user.id()))
                        .orElseGet(() -> transaction.handle().execute("""
                        INSERT INTO logins (user_id, origin, login) VALUES (?, ?, ?)
                        ON CONFLICT (user_id) DO UPDATE SET origin = excluded.origin, login = excluded.login
                        """, user.id(), origin, login) == 1));
    }
}
