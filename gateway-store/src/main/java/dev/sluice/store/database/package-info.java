/** Connections, the schema, and the few differences between SQLite and PostgreSQL. */
@NullMarked
package dev.sluice.store.database;

import org.jspecify.annotations.NullMarked;
