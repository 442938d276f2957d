/** Snowflake's SQL API, which Sluice asks for plans and history, never for data. */
@NullMarked
package dev.sluice.snowflake.api;

import org.jspecify.annotations.NullMarked;
