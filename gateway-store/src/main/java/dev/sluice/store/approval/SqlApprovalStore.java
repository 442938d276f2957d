package dev.sluice.store.approval;

import dev.sluice.core.change.Change;
import dev.sluice.core.config.Values;
import dev.sluice.core.identity.User;
import dev.sluice.policy.approval.ApprovalStore;
import dev.sluice.policy.approval.StoredRequest;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Columns;
import dev.sluice.store.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class SqlApprovalStore implements ApprovalStore {
    private static final String SELECT = """
            SELECT approvals.id, user_id, users.name AS requester, server, tool, state, created_at, approvals.expires_at,
                   ruled_by, ruled_at, reason, sealed_case, coalesce(numbers, '') AS spent_by
            FROM approvals JOIN users ON users.id = user_id LEFT JOIN tallies ON tallies.name = '%s' || approvals.id
            """.formatted(TALLY_PREFIX);
    private static final String OPEN = "WHERE approvals.expires_at > ? AND coalesce(numbers, '') = '' AND ";
    private static final String NEWEST_FIRST = " ORDER BY created_at DESC, approvals.id DESC";

    private final Database database;

    public SqlApprovalStore(Database database) {
        this.database = database;
    }

    @Override
    public <T> T atomically(Supplier<T> work) {
        return Transaction.run(database, transaction -> work.get());
    }

    @Override
    public void add(StoredRequest request, byte[] sealedArguments) {
        database.update(
                """
                INSERT INTO approvals (id, user_id, server, tool, state, created_at, expires_at, sealed_case, sealed_arguments)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
                """,
                request.id(),
                request.requester().id(),
                request.server(),
                request.tool(),
                Values.label(request.state()),
                request.createdAt().toEpochMilli(),
                request.expiresAt().toEpochMilli(),
                request.sealedCase(),
                sealedArguments);
    }

    @Override
    public Optional<StoredRequest> find(String id) {
        return select("WHERE approvals.id = ?", id).stream().findFirst();
    }

    @Override
    public Optional<byte[]> sealedArguments(String id) {
        return database.run(handle -> handle.select("SELECT sealed_arguments FROM approvals WHERE id = ?", id)
                .mapTo(byte[].class)
                .findOne());
    }

    @Override
    public List<StoredRequest> open(String userId, Instant now) {
        return select(
                OPEN + "user_id = ? AND state IN ('pending', 'approved', 'denied')" + NEWEST_FIRST,
                now.toEpochMilli(),
                userId);
    }

    @Override
    public List<StoredRequest> page(@Nullable Instant openAt, @Nullable String afterId, int limit) {
        String where = (openAt == null ? "WHERE 1 = 1" : OPEN + "state IN ('pending', 'approved')")
                + (afterId == null
                        ? ""
                        : " AND (created_at, approvals.id) < (SELECT created_at, id FROM approvals WHERE id = ?)");
        Object[] values = Stream.of(openAt == null ? null : (Object) openAt.toEpochMilli(), afterId, limit)
                .filter(Objects::nonNull)
                .toArray();
        return select(where + NEWEST_FIRST + " LIMIT ?", values);
    }

    @Override
    public void rule(String id, StoredRequest.State state, StoredRequest.Ruling ruling, Instant expiresAt) {
        Transaction.run(database, transaction -> {
            transaction.publish(Change.Kind.APPROVAL, id);
            return transaction
                    .handle()
                    .execute(
                            "UPDATE approvals SET state = ?, ruled_by = ?, ruled_at = ?, reason = ?, expires_at = ? WHERE id = ?",
                            Values.label(state),
                            ruling.by(),
                            ruling.at().toEpochMilli(),
                            ruling.reason(),
                            expiresAt.toEpochMilli(),
                            id);
        });
    }

    @Override
    public List<StoredRequest> lapsed(Instant now) {
        return select("WHERE state = 'pending' AND approvals.expires_at <= ?", now.toEpochMilli());
    }

    @Override
    public int deleteExpiredBefore(Instant cutoff) {
        return Transaction.run(database, transaction -> {
            transaction
                    .handle()
                    .execute(
                            "DELETE FROM tallies WHERE name IN (SELECT '" + TALLY_PREFIX
                                    + "' || id FROM approvals WHERE expires_at < ?)",
                            cutoff.toEpochMilli());
            return transaction.handle().execute("DELETE FROM approvals WHERE expires_at < ?", cutoff.toEpochMilli());
        });
    }

    private List<StoredRequest> select(String rest, Object... values) {
        return database.run(handle -> handle.select(SELECT + rest, values)
                .map((row, context) -> request(row))
                .list());
    }

    private static StoredRequest request(ResultSet row) throws SQLException {
        String ruledBy = row.getString("ruled_by");
        return new StoredRequest(
                row.getString("id"),
                new User(row.getString("user_id"), row.getString("requester")),
                row.getString("server"),
                row.getString("tool"),
                Columns.constant(row, "state", StoredRequest.State.class),
                Columns.instant(row, "created_at"),
                Columns.instant(row, "expires_at"),
                ruledBy == null
                        ? null
                        : new StoredRequest.Ruling(ruledBy, Columns.instant(row, "ruled_at"), row.getString("reason")),
                !row.getString("spent_by").isEmpty(),
                row.getBytes("sealed_case"));
    }
}
