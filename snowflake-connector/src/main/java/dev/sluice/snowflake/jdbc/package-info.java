/** An administrator's session over Snowflake's JDBC driver, which is loaded only for that. */
@NullMarked
package dev.sluice.snowflake.jdbc;

import org.jspecify.annotations.NullMarked;
