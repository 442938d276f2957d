/** All that is particular to Snowflake's managed MCP server. */
@NullMarked
package dev.sluice.snowflake;

import org.jspecify.annotations.NullMarked;
