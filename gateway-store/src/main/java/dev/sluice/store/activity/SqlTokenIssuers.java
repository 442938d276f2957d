package dev.sluice.store.activity;

import dev.sluice.core.activity.Actor;
import dev.sluice.core.activity.TokenIssuers;
import dev.sluice.core.identity.User;
import dev.sluice.store.database.Database;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

public final class SqlTokenIssuers implements TokenIssuers {
    private final Database database;

    public SqlTokenIssuers(Database database) {
        this.database = database;
    }

    @Override
    public void record(String tokenId, User owner, Actor issuer, @Nullable String issuedWith) {
        database.run(handle -> handle.execute(
                "INSERT INTO token_issuers (token_id, owner_id, issuer, issued_with) VALUES (?, ?, ?, ?)",
                tokenId,
                owner.id(),
                issuer.name(),
                issuedWith));
    }

    @Override
    public Map<String, String> byToken() {
        return database.run(handle -> handle.select("SELECT token_id, issuer FROM token_issuers")
                .map((row, context) -> Map.entry(row.getString("token_id"), row.getString("issuer")))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public Set<String> lineage(String tokenId) {
        return database.run(
                handle -> handle.select("""
                        WITH RECURSIVE lineage (issuer, issued_with) AS (
                            SELECT issuer, issued_with FROM token_issuers WHERE token_id = ?
                            UNION
                            SELECT earlier.issuer, earlier.issued_with
                            FROM token_issuers earlier JOIN lineage ON earlier.token_id = lineage.issued_with)
                        SELECT issuer FROM lineage""", tokenId).mapTo(String.class).set());
    }
}
