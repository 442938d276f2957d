/** The pauses in force. */
@NullMarked
package dev.sluice.store.pause;

import org.jspecify.annotations.NullMarked;
