/** Stored users. */
@NullMarked
package dev.sluice.store.identity;

import org.jspecify.annotations.NullMarked;
