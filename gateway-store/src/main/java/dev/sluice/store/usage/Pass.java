package dev.sluice.store.usage;

import dev.sluice.store.database.Session;
import dev.sluice.store.log.CallIndex;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Reads some blocks, and commits what they add together with the record that they were counted. */
final class Pass {
    private final Session session;
    private final Handle handle;
    private final Instant now;
    private final Additions additions;
    private final List<Reading> readings = new ArrayList<>();
    private final List<Block> unchanged = new ArrayList<>();

    Pass(Session session, Instant now) {
        this.session = session;
        this.handle = session.handle();
        this.now = now;
        this.additions = new Additions(now);
    }

    /** Reads a block again if its endings have changed. */
    void check(long first) throws SQLException {
        Block block = handle.select("SELECT * FROM call_blocks WHERE first_id = ?", first)
                .map((row, context) -> Block.read(row))
                .one();
        String digest = digest(block.first(), block.last());
        if (digest.equals(block.digest())) {
            unchanged.add(block);
        } else {
            readings.add(new Reading(session, block, block.last(), digest, now, additions));
        }
    }

    /** Fills up the last block and starts new ones. False if no call before that id is left. */
    boolean extend(long end, int mostBlocks) throws SQLException {
        Block block = handle.select("SELECT * FROM call_blocks ORDER BY first_id DESC LIMIT 1")
                .map((row, context) -> Block.read(row))
                .findOne()
                .orElse(Block.startingAt(0));
        while (readings.size() < mostBlocks && !additions.areEnough()) {
            if (block.ids().length >= Block.SIZE) {
                block = Block.startingAt(block.last() + 1);
            }
            Optional<Long> last = handle.select(
                            "SELECT max(id) FROM (SELECT id FROM calls WHERE id > ? AND id < ? ORDER BY id LIMIT ?) AS page",
                            block.last(),
                            end,
                            Block.SIZE - block.ids().length)
                    .mapTo(Long.class)
                    .findOne();
            if (last.isEmpty()) {
                return false;
            }
            Reading reading =
                    new Reading(session, block, last.get(), digest(block.first(), last.get()), now, additions);
            readings.add(reading);
            block = reading.block;
        }
        return true;
    }

    void commit() throws SQLException {
        if (readings.isEmpty() && unchanged.isEmpty()) {
            return;
        }
        Parts parts = additions.prepare(session);
        session.begin();
        parts.write(session);
        for (Reading reading : readings) {
            save(reading.block);
            CallIndex.replace(session, reading.block.first(), reading.index);
        }
        for (Block block : unchanged) {
            handle.createUpdate("UPDATE block_checks SET due_at = ? WHERE first_id = ?")
                    .bind(0, block.nextCheck(now))
                    .bind(1, block.first())
                    .execute();
        }
        session.commit();
    }

    private void save(Block block) {
        handle.execute(
                """
                INSERT INTO call_blocks (first_id, last_id, digest, changed_at, ids, counts) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (first_id) DO UPDATE SET last_id = excluded.last_id, digest = excluded.digest,
                    changed_at = excluded.changed_at, ids = excluded.ids, counts = excluded.counts
                """,
                block.first(),
                block.last(),
                block.digest(),
                block.changedAt(),
                CallIndex.encode(block.ids()),
                block.encodedCounts());
        handle.execute("""
                INSERT INTO block_checks (first_id, due_at) VALUES (?, ?)
                ON CONFLICT (first_id) DO UPDATE SET due_at = excluded.due_at
                """, block.first(), block.nextCheck(now));
    }

    private String digest(long first, long last) {
        return handle.select(
                        "SELECT concat_ws(' ', count(*), sum(repeats), sum(duration_micros)) FROM endings WHERE id BETWEEN ? AND ?",
                        first,
                        last)
                .mapTo(String.class)
                .one();
    }
}
