/** Stored tickets. */
@NullMarked
package dev.sluice.store.ticket;

import org.jspecify.annotations.NullMarked;
