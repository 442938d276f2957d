package dev.sluice.snowflake.account;

import java.util.List;

/** Runs one statement at a time in an account. Blocks. */
@FunctionalInterface
public interface SqlSession {
    /** Throws {@link AccountException} if it fails. */
    List<SqlRow> run(String sql);
}
