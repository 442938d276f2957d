package dev.sluice.store.config;

import dev.sluice.core.change.Change;
import dev.sluice.store.change.Transaction;
import dev.sluice.store.database.Database;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * Deletes what the store holds for servers that are gone. One that leaves the file is given time to return, since the
 * file may be mistaken, or an older replica's.
 */
public final class Departures {
    private static final Duration GRACE = Duration.ofDays(7);
    private static final List<String> TABLES = List.of("grants", "overrides", "registrations", "definitions");

    private final Database database;

    public Departures(Database database) {
        this.database = database;
    }

    public void afterFileEdit(Set<String> before, Set<String> after) {
        String note = "INSERT INTO absent_servers (server, since) VALUES (?, %s) ON CONFLICT DO NOTHING"
                .formatted(database.dialect().now());
        Transaction.run(database, transaction -> {
            forgetOverdue(transaction);
            missing(after, before).forEach(server -> transaction.handle().execute(note, server));
            absent(transaction.handle(), Duration.ZERO).stream()
                    .filter(after::contains)
                    .forEach(server -> unmark(transaction.handle(), server));
            return after;
        });
    }

    /** A new server inherits nothing from an absent one of its name. */
    public void afterApiEdit(Set<String> before, Set<String> after) {
        Transaction.run(database, transaction -> {
            forgetOverdue(transaction);
            Stream.concat(missing(after, before), missing(before, after))
                    .forEach(server -> forget(transaction, server));
            return after;
        });
    }

    private void forgetOverdue(Transaction transaction) {
        absent(transaction.handle(), GRACE).forEach(server -> forget(transaction, server));
    }

    private List<String> absent(Handle handle, Duration atLeast) {
        return handle.select(
                        "SELECT server FROM absent_servers WHERE since + ? <= "
                                + database.dialect().now(),
                        atLeast.toMillis())
                .mapTo(String.class)
                .list();
    }

    private static void forget(Transaction transaction, String server) {
        int deleted = TABLES.stream()
                .mapToInt(table -> transaction.handle().execute("DELETE FROM " + table + " WHERE server = ?", server))
                .sum();
        unmark(transaction.handle(), server);
        if (deleted > 0) {
            transaction.publish(Change.Kind.CREDENTIALS, server);
            transaction.publish(Change.Kind.DEFINITIONS, server);
        }
        // What users allowed their clients was this server, and not the next one of its name.
        if (transaction.handle().execute("DELETE FROM client_grants WHERE server = ?", server) > 0) {
            transaction.publish(Change.Kind.EVERYTHING, "");
        }
    }

    private static void unmark(Handle handle, String server) {
        handle.execute("DELETE FROM absent_servers WHERE server = ?", server);
    }

    private static Stream<String> missing(Set<String> from, Set<String> servers) {
        return servers.stream().filter(server -> !from.contains(server));
    }
}
