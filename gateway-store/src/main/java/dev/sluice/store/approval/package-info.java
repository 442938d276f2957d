/** The approval queue. */
@NullMarked
package dev.sluice.store.approval;

import org.jspecify.annotations.NullMarked;
