/** The activity log, and who issued each token. */
@NullMarked
package dev.sluice.store.activity;

import org.jspecify.annotations.NullMarked;
