/** Finds what is wrong with a server's Snowflake side, and the SQL that mends it. */
@NullMarked
package dev.sluice.snowflake.doctor;

import org.jspecify.annotations.NullMarked;
