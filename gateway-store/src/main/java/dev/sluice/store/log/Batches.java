package dev.sluice.store.log;

import dev.sluice.core.change.StaleException;
import dev.sluice.core.log.CallEnding;
import dev.sluice.core.log.Decision;
import dev.sluice.core.log.Outcome;
import dev.sluice.core.log.Settlement;
import dev.sluice.store.change.ChangeFeed;
import dev.sluice.store.database.Dialect;
import dev.sluice.store.database.Session;
import dev.sluice.store.database.StoreException;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits batches of jobs, and leaves in each waiter what became of it. For the writer's thread alone. */
final class Batches {
    static final CallEnding NOT_SENT = new CallEnding(
            Outcome.UNAVAILABLE, "The call was not sent: the store did not confirm it in time.", Duration.ZERO, null);

    private static final Logger LOG = LoggerFactory.getLogger(Batches.class);

    private final Dialect dialect;
    private final Node node;
    private final ChangeFeed feed;
    private final Health health;
    private final CallRows rows = new CallRows();
    private final ClaimRows claims;

    Batches(Dialect dialect, Node node, ChangeFeed feed, Health health) {
        this.dialect = dialect;
        this.claims = new ClaimRows(dialect);
        this.node = node;
        this.feed = feed;
        this.health = health;
    }

    /** Returns the writes that must be tried again. */
    List<Job> commit(List<Job> jobs) {
        try {
            transact(jobs);
            return List.of();
        } catch (SQLException | IOException | RuntimeException e) {
            rows.clear();
            claims.clear();
            node.recover();
            StoreException failure = new StoreException("The call log cannot be written", e);
            if (!(e instanceof SQLException sql && dialect.blamesData(sql))) {
                health.failed(failure);
                return postpone(jobs, failure);
            }
            return jobs.size() == 1 ? reject(jobs.get(0), failure) : commitInHalves(jobs);
        }
    }

    private void transact(List<Job> jobs) throws SQLException, IOException {
        Session session = node.session();
        boolean writes = !onlyConfirms(jobs);
        if (writes) {
            session.begin();
        }
        long revision = feed.catchUp(session);
        claims.readFor(session, jobs);
        for (Job job : jobs) {
            if (job instanceof Job.Waiter waiter) {
                admit(session, waiter, revision);
            } else if (job instanceof Job.Settle settle) {
                rows.ending(session, settle.id(), settle.ending());
                claims.settle(settle.settlement(), settle.claims());
            } else if (job instanceof Job.Refuse refuse) {
                rows.call(session, refuse.id(), Decision.against(refuse.ending().outcome()), refuse.entry());
                rows.ending(session, refuse.id(), refuse.ending());
            } else if (job instanceof Job.Repeat repeat) {
                rows.repeat(repeat.id());
            }
        }
        if (writes) {
            rows.flush(session);
            claims.flush(session);
            session.commit();
        }
        for (Job job : jobs) {
            if (job instanceof Job.Settle settle) {
                node.closeCall(settle.id());
            }
        }
    }

    private void admit(Session session, Job.Waiter waiter, long revision) throws SQLException {
        waiter.failure = null;
        if (waiter.revision != revision) {
            waiter.failure = new StaleException();
        } else if (waiter.entry != null && !waiter.answer.isDone()) {
            waiter.id = node.openCall();
            try {
                claims.take(session, waiter.id, waiter.claims());
            } catch (JdbiException e) {
                throw e;
            } catch (RuntimeException refusal) {
                waiter.failure = refusal;
                forgetId(waiter);
                return;
            }
            rows.call(session, waiter.id, Decision.ALLOWED, waiter.entry);
        }
    }

    private static boolean onlyConfirms(List<Job> jobs) {
        for (Job job : jobs) {
            if (!(job instanceof Job.Waiter waiter && waiter.entry == null)) {
                return false;
            }
        }
        return true;
    }

    /** Narrows down on the row that the store will not take. */
    private List<Job> commitInHalves(List<Job> jobs) {
        jobs.forEach(this::forgetId);
        List<Job> first = jobs.subList(0, jobs.size() / 2);
        List<Job> second = jobs.subList(jobs.size() / 2, jobs.size());
        List<Job> unwritten = new ArrayList<>(commit(first));
        unwritten.addAll(commit(second));
        return unwritten;
    }

    private List<Job> reject(Job job, StoreException failure) {
        LOG.warn("A row was rejected. {}", failure.getMessage());
        forgetId(job);
        if (job instanceof Job.Waiter waiter) {
            waiter.failure = failure;
        } else if (job instanceof Job.Settle settle) {
            CallEnding bare = new CallEnding(
                    settle.ending().outcome(), null, settle.ending().duration(), null);
            return bare.equals(settle.ending())
                    ? List.of()
                    : commit(List.of(new Job.Settle(
                            new Settlement(
                                    settle.id(), bare, settle.settlement().mayHaveRun()),
                            settle.claims())));
        }
        return List.of();
    }

    private void forgetId(Job job) {
        if (job instanceof Job.Waiter waiter) {
            node.closeCall(waiter.id);
            waiter.id = 0;
        }
    }

    /** A commit that failed may still have happened, so each call in it gets an ending, whether or not it has a row. */
    private static List<Job> postpone(List<Job> jobs, StoreException failure) {
        List<Job> unwritten = new ArrayList<>();
        for (Job job : jobs) {
            if (job instanceof Job.Waiter waiter) {
                waiter.failure = failure;
                if (waiter.id != 0) {
                    unwritten.add(waiter.notSent(false));
                }
            } else {
                unwritten.add(job);
            }
        }
        return unwritten;
    }
}
