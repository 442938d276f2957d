/** The outbox's rows. */
@NullMarked
package dev.sluice.store.notice;

import org.jspecify.annotations.NullMarked;
