/** A stand-in for one Snowflake account: OAuth and a managed MCP server. */
@NullMarked
package dev.sluice.sandbox.snowflake;

import org.jspecify.annotations.NullMarked;
