/** The revision, and the changes that move it. */
@NullMarked
package dev.sluice.store.change;

import org.jspecify.annotations.NullMarked;
