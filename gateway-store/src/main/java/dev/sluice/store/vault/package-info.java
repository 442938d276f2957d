/** Stored grants, and the leases for refreshing them. */
@NullMarked
package dev.sluice.store.vault;

import org.jspecify.annotations.NullMarked;
