package dev.sluice.store.identity;

import dev.sluice.auth.user.Profile;
import dev.sluice.auth.user.ProfileStore;
import dev.sluice.core.change.Change;
import dev.sluice.core.identity.User;
import dev.sluice.core.json.Json;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;

public final class SqlProfileStore implements ProfileStore {
    private final Database database;

    public SqlProfileStore(Database database) {
        this.database = database;
    }

    @Override
    public Optional<Profile> find(String userId) {
        return select("id = ?", userId).stream().findFirst();
    }

    @Override
    public List<Profile> list() {
        return select("TRUE");
    }

    @Override
    public Profile vouch(User user, Set<String> groups, Instant at) {
        Instant stored = at.truncatedTo(ChronoUnit.MILLIS);
        Profile seen = get(user);
        return seen.vouchedFor(groups, stored).equals(seen)
                ? seen
                : Transaction.run(database, transaction -> {
                    Profile before = get(user);
                    Profile after = before.vouchedFor(groups, stored);
                    if (!after.equals(before)) {
                        transaction
                                .handle()
                                .execute(
                                        "UPDATE users SET idp_groups = ?, checked_at = ?, disowned_at = NULL WHERE id = ?",
                                        Json.MAPPER.writeValueAsString(after.groups()),
                                        stored.toEpochMilli(),
                                        user.id());
                        if (concernsCaches(transaction.handle(), before, after, stored)) {
                            transaction.publish(Change.Kind.USER, user.id());
                        }
                    }
                    return after;
                });
    }

    @Override
    public void signOut(String userId) {
        Transaction.run(database, transaction -> {
            signOut(transaction, userId);
            return userId;
        });
    }

    @Override
    public boolean untie(String userId) {
        return Transaction.run(database, transaction -> {
            boolean wasTied = transaction
                            .handle()
                            .execute(
                                    "UPDATE users SET issuer = NULL, subject = NULL WHERE id = ? AND issuer IS NOT NULL",
                                    userId)
                    == 1;
            if (wasTied) {
                signOut(transaction, userId);
            }
            return wasTied;
        });
    }

    @Override
    public void disown(String userId, Instant at) {
        Transaction.run(database, transaction -> {
            signOut(transaction, userId);
            return transaction
                    .handle()
                    .execute("UPDATE users SET disowned_at = ? WHERE id = ?", at.toEpochMilli(), userId);
        });
    }

    @Override
    public boolean deactivate(User user, Instant at, Runnable alongside) {
        return Transaction.run(database, transaction -> {
            boolean wasActive = transaction
                            .handle()
                            .execute(
                                    "UPDATE users SET deactivated_at = ? WHERE id = ? AND deactivated_at IS NULL",
                                    at.toEpochMilli(),
                                    user.id())
                    == 1;
            if (wasActive) {
                endEverything(transaction, user.id(), at);
                alongside.run();
            }
            return wasActive;
        });
    }

    @Override
    public boolean reactivate(User user, Runnable alongside) {
        return Transaction.run(database, transaction -> {
            Profile before = get(user);
            if (before.objection().isEmpty()) {
                return false;
            }
            if (before.deactivatedAt() != null) {
                // Whatever was being issued at the moment of deactivation must not come to life now.
                endEverything(transaction, user.id(), before.deactivatedAt());
            }
            transaction
                    .handle()
                    .execute("UPDATE users SET deactivated_at = NULL, disowned_at = NULL WHERE id = ?", user.id());
            transaction.publish(Change.Kind.USER, user.id());
            alongside.run();
            return true;
        });
    }

    /** A newcomer's first JWT moves no revision, or a crowd of them would keep every call deciding again. */
    private static boolean concernsCaches(Handle handle, Profile before, Profile after, Instant at) {
        if (before.disownedAt() != null) {
            return true;
        }
        String id = before.user().id();
        return !before.groupsAt(at).equals(after.groups())
                && (before.checkedAt() != null
                        || handle.select(
                                        "SELECT 1 FROM tokens WHERE user_id = ? UNION SELECT 1 FROM client_grants WHERE user_id = ?",
                                        id,
                                        id)
                                .mapTo(int.class)
                                .findFirst()
                                .isPresent());
    }

    private static void endEverything(Transaction transaction, String userId, Instant at) {
        signOut(transaction, userId);
        transaction
                .handle()
                .execute(
                        "UPDATE tokens SET revoked_at = ? WHERE user_id = ? AND revoked_at IS NULL",
                        at.toEpochMilli(),
                        userId);
        transaction.handle().execute("DELETE FROM grants WHERE user_id = ?", userId);
        transaction.publish(Change.Kind.GRANT, userId);
    }

    private static void signOut(Transaction transaction, String userId) {
        for (String table : List.of("browser_sessions", "client_grants", "renewals")) {
            transaction.handle().execute("DELETE FROM " + table + " WHERE user_id = ?", userId);
        }
        transaction.handle().execute("UPDATE users SET idp_groups = '[]' WHERE id = ?", userId);
        transaction.publish(Change.Kind.USER, userId);
    }

    private Profile get(User user) {
        return find(user.id()).orElseThrow();
    }

    private List<Profile> select(String condition, Object... values) {
        return database.run(handle -> handle.select("SELECT * FROM users WHERE " + condition + " ORDER BY name", values)
                .map((row, context) -> profile(row))
                .list());
    }

    private static Profile profile(ResultSet row) throws SQLException {
        return new Profile(
                new User(row.getString("id"), row.getString("name")),
                row.getString("issuer"),
                Set.of(Json.MAPPER.readValue(row.getString("idp_groups"), String[].class)),
                Columns.instantOrNull(row, "checked_at"),
                Columns.instantOrNull(row, "disowned_at"),
                Columns.instantOrNull(row, "deactivated_at"));
    }
}
