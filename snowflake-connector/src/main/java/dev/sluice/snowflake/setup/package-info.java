/** A server's Snowflake side as its entry declares it, and the SQL that makes an account match. */
@NullMarked
package dev.sluice.snowflake.setup;

import org.jspecify.annotations.NullMarked;
