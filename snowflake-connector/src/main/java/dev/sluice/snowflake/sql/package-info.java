/** Reads Snowflake's SQL and plans: whether a statement is one read, what it touches and what it will scan. */
@NullMarked
package dev.sluice.snowflake.sql;

import org.jspecify.annotations.NullMarked;
