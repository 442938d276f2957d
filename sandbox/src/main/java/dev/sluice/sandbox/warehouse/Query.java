package dev.sluice.sandbox.warehouse;

import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One statement in the account's history. */
public final class Query {
    public enum Via {
        MCP,
        SQL_API
    }

    public enum Status {
        RUNNING,
        SUCCESS,
        FAILED,
        CANCELLED
    }

    private final String id = UUID.randomUUID().toString();
    private final Instant startedAt = Instant.now();
    private final CountDownLatch woken = new CountDownLatch(1);
    private final String user;
    private final Role role;
    private final Via via;
    private final String text;
    private Status status = Status.RUNNING;
    private @Nullable Instant endedAt;
    private @Nullable Statement statement;

    Query(String user, Role role, Via via, String text) {
        this.user = user;
        this.role = role;
        this.via = via;
        this.text = text;
    }

    public String id() {
        return id;
    }

    public String user() {
        return user;
    }

    public Role role() {
        return role;
    }

    public Via via() {
        return via;
    }

    public String text() {
        return text;
    }

    public Instant startedAt() {
        return startedAt;
    }

    public synchronized Status status() {
        return status;
    }

    synchronized @Nullable Instant endedAt() {
        return endedAt;
    }

    /** False if it had ended already. */
    public synchronized boolean cancel() {
        if (!end(Status.CANCELLED)) {
            return false;
        }
        wake();
        try {
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException justEnded) {
            // There is nothing left to stop.
        }
        return true;
    }

    synchronized boolean end(Status how) {
        if (status != Status.RUNNING) {
            return false;
        }
        status = how;
        endedAt = Instant.now();
        return true;
    }

    synchronized void runsAs(Statement running) {
        requireNotCancelled();
        statement = running;
    }

    synchronized void requireNotCancelled() {
        if (status == Status.CANCELLED) {
            throw new SqlFailure("SQL execution canceled");
        }
    }

    void sleep(Duration delay) {
        try {
            woken.await(delay.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
            cancel();
        }
    }

    void wake() {
        woken.countDown();
    }

    @Override
    public String toString() {
        return user + " by " + via + ", " + status() + ": " + text;
    }
}
