/** Settles the call log against Snowflake's own record of what each query cost. */
@NullMarked
package dev.sluice.snowflake.usage;

import org.jspecify.annotations.NullMarked;
