package dev.sluice.store.identity;

import dev.sluice.auth.session.SessionStore;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.util.Optional;

public final class SqlSessionStore implements SessionStore {
    private final Database database;

    public SqlSessionStore(Database database) {
        this.database = database;
    }

    @Override
    public void add(SessionStore.Session session) {
        database.update("DELETE FROM browser_sessions WHERE expires_at <= "
                + database.dialect().now());
        database.run(handle -> handle.createUpdate(
                        "INSERT INTO browser_sessions (hash, user_id, authority, expires_at) VALUES (?, ?, ?, ?)")
                .bind(0, session.hash())
                .bind(1, session.userId())
                .bind(2, session.authority())
                .bind(3, session.expiresAt().toEpochMilli())
                .execute());
    }

    @Override
    public Optional<SessionStore.Session> find(String hash) {
        return database.run(handle -> handle.select("SELECT * FROM browser_sessions WHERE hash = ?", hash)
                .map((row, context) -> new SessionStore.Session(
                        hash, row.getString("user_id"), row.getString("authority"), Columns.instant(row, "expires_at")))
                .findOne());
    }

    @Override
    public void end(String hash) {
        database.update("DELETE FROM browser_sessions WHERE hash = ?", hash);
    }
}
