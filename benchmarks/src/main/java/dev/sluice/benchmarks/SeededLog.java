package dev.sluice.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/** Writes calls straight into a gateway's SQLite log, which is far quicker than making them. */
final class SeededLog implements AutoCloseable {
    private static final int CHUNK = 50_000;

    /** Each of the numbers a, b and c is the call's own number, scrambled. */
    private static final String NUMBERED = """
            WITH RECURSIVE counter(n) AS (SELECT %d UNION ALL SELECT n + 1 FROM counter WHERE n < %d),
            numbered AS (
                SELECT ((%d + n * %d / %d) << 21) + (n %% 8192 << 8) + 255 AS id, n, n * 48271 %% 1000003 AS a,
                       n * n %% 999983 AS b, n * 69621 %% 999979 AS c
                FROM counter)
            """;

    private static final String CALLS = """
            INSERT INTO calls (id, decision, caller_id, caller, teams, via, server, tool, tables_read, bytes, arguments)
            SELECT id, iif(c %% 100 = 0, 'refused', 'allowed'), 'u' || (a %% %1$d), 'user' || (a %% %1$d) || '@example.com',
                   'team' || (a %% %1$d %% 10), 'laptop', iif(b %% 10 < 6, 'warehouse', 'server' || (b %% 2)),
                   iif(b %% 10 < 6, 'run_sql', 'tool' || (b %% 8)),
                   iif(b %% 10 < 6, 'PROD.SALES.' || iif(n %% 500000 = 7, 'RARE', 'T' || (c %% 50)) || char(10), NULL),
                   iif(b %% 10 < 6, c * 1000, NULL), '{"sql":"SELECT region, sum(amount) FROM orders GROUP BY 1 LIMIT ' || c || '"}'
            FROM numbered
            """;
    private static final String ENDINGS = """
            INSERT INTO endings (id, outcome, duration_micros, nanocredits)
            SELECT id, CASE WHEN c % 100 = 0 THEN 'policy' WHEN c % 100 < 4 THEN 'tool_error'
                            WHEN n % 500000 = 9 THEN 'upstream' ELSE 'ok' END,
                   iif(c % 100 = 0, 0, 20000000000 / (a + 1000)), iif(b % 10 < 6 AND c % 100 > 0, 20000000000 / (a + 1000), NULL)
            FROM numbered
            """;

    private final Connection store;

    SeededLog(Path file) throws SQLException {
        this.store = DriverManager.getConnection(
                "jdbc:sqlite:" + file + "?busy_timeout=60000&synchronous=OFF&transaction_mode=IMMEDIATE");
    }

    /** Spreads the calls evenly over that time, and over the users at random. */
    void add(int calls, int users, Instant start, Duration length) throws SQLException, InterruptedException {
        for (long first = 0; first < calls; first += CHUNK) {
            String numbered =
                    NUMBERED.formatted(first, first + CHUNK - 1, start.toEpochMilli(), length.toMillis(), calls);
            store.setAutoCommit(false);
            try (var statement = store.createStatement()) {
                statement.execute(numbered + CALLS.formatted(users));
                statement.execute(numbered + ENDINGS);
            }
            store.setAutoCommit(true);
            Thread.sleep(10); // The gateway's turn to write.
        }
    }

    /** Waits until the gateway has added up and indexed every call. */
    void awaitRollUps() throws SQLException, InterruptedException {
        Instant limit = Instant.now().plus(Duration.ofMinutes(20));
        while (number("SELECT (SELECT max(last_id) FROM call_blocks) IS (SELECT max(id) FROM calls)") == 0) {
            if (Instant.now().isAfter(limit)) {
                throw new IllegalStateException("The roll-ups did not catch up");
            }
            Thread.sleep(500);
        }
    }

    long number(String query) throws SQLException {
        try (var statement = store.createStatement();
                var row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }

    @Override
    public void close() throws SQLException {
        store.close();
    }
}
