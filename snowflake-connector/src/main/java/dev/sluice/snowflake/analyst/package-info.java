/** Cortex Analyst's answers. */
@NullMarked
package dev.sluice.snowflake.analyst;

import org.jspecify.annotations.NullMarked;
