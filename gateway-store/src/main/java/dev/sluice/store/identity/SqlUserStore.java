package dev.sluice.store.identity;

import dev.sluice.core.activity.Activity;
import dev.sluice.core.activity.Actor;
import dev.sluice.core.change.Change;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import dev.sluice.core.json.Json;
import dev.sluice.store.activity.SqlActivityLog;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Database;
import dev.sluice.store.pause.SqlPauseStore;
import java.time.InstantSource;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

public final class SqlUserStore implements UserStore {
    private final Database database;

    public SqlUserStore(Database database) {
        this.database = database;
    }

    @Override
    public User named(String name) {
        return findByName(name)
                .orElseGet(() -> Transaction.run(database, transaction -> named(transaction.handle(), name)));
    }

    @Override
    public Optional<User> findByName(String name) {
        return database.run(handle -> find(handle, "name = ?", name));
    }

    @Override
    public Optional<User> findById(String id) {
        return database.run(handle -> find(handle, "id = ?", id));
    }

    @Override
    public Optional<User> findBySubject(String issuer, String subject) {
        return database.run(handle -> tiedTo(handle, issuer, subject));
    }

    @Override
    public Optional<User> identify(String issuer, String subject, String email) {
        return findBySubject(issuer, subject)
                .filter(user -> user.name().equals(email))
                .or(() -> Transaction.run(
                        database,
                        transaction -> tiedTo(transaction.handle(), issuer, subject)
                                .map(user -> follow(transaction, user, email, issuer))
                                .or(() -> tie(transaction.handle(), issuer, subject, email))));
    }

    private User follow(Transaction transaction, User user, String email, String issuer) {
        if (find(transaction.handle(), "name = ?", email).isPresent()) {
            return user;
        }
        transaction.handle().execute("UPDATE users SET name = ? WHERE id = ?", email, user.id());
        transaction.publish(Change.Kind.USER, user.id());
        SqlPauseStore.follow(transaction, user.name(), email);
        new SqlActivityLog(database, InstantSource.system())
                .record(
                        new Actor(email, issuer),
                        new Activity(
                                "user.rename",
                                email,
                                null,
                                Json.object().put("name", user.name()),
                                Json.object().put("name", email)));
        return new User(user.id(), email);
    }

    private static Optional<User> tie(Handle handle, String issuer, String subject, String email) {
        User user = named(handle, email);
        int tied = handle.execute(
                "UPDATE users SET issuer = ?, subject = ? WHERE id = ? AND issuer IS NULL", issuer, subject, user.id());
        return tied == 1 ? Optional.of(user) : Optional.empty();
    }

    private static User named(Handle handle, String name) {
        handle.execute("INSERT INTO users (id, name) VALUES (?, ?) ON CONFLICT (name) DO NOTHING", Randoms.id(), name);
        return find(handle, "name = ?", name).orElseThrow();
    }

    private static Optional<User> tiedTo(Handle handle, String issuer, String subject) {
        return find(handle, "issuer = ? AND subject = ?", issuer, subject);
    }

    private static Optional<User> find(Handle handle, String condition, Object... values) {
        return handle.select("SELECT id, name FROM users WHERE " + condition, values)
                .map((row, context) -> new User(row.getString("id"), row.getString("name")))
                .findOne();
    }
}
