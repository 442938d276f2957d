/** Stored tool definitions. */
@NullMarked
package dev.sluice.store.catalog;

import org.jspecify.annotations.NullMarked;
