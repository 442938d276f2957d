package dev.sluice.store.activity;

import dev.sluice.core.activity.Actor;
import dev.sluice.core.activity.TokenIssuers;
import dev.sluice.core.identity.User;
import dev.sluice.store.database.Database;
import java.util.Map;
import java.util.Set;

public final class SqlTokenIssuers implements TokenIssuers {
    private final Database database;

    public SqlTokenIssuers(Database database) {
        this.database = database;
    }

    @Override
    public void record(String tokenId, User owner, Actor issuer) {
        database.update(
                "INSERT INTO token_issuers (token_id, owner_id, issuer) VALUES (?, ?, ?)",
                tokenId,
                owner.id(),
                issuer.name());
    }

    @Override
    public Map<String, String> byToken() {
        return database.run(handle -> handle.select("SELECT token_id, issuer FROM token_issuers")
                .map((row, context) -> Map.entry(row.getString("token_id"), row.getString("issuer")))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public Set<String> of(User owner) {
        return database.run(handle -> handle.select("SELECT issuer FROM token_issuers WHERE owner_id = ?", owner.id())
                .mapTo(String.class)
                .set());
    }
}
