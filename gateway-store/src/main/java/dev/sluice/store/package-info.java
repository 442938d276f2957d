/** Everything that Sluice keeps, on SQLite or PostgreSQL. */
@NullMarked
package dev.sluice.store;

import org.jspecify.annotations.NullMarked;
