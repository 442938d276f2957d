/** Asking a server's Snowflake account what is wrong, and what calls really cost. */
@NullMarked
package dev.sluice.admin.snowflake;

import org.jspecify.annotations.NullMarked;
