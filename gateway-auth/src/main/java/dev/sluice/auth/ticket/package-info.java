/** Short-lived secrets that work once: OAuth state, codes and one-use links. */
@NullMarked
package dev.sluice.auth.ticket;

import org.jspecify.annotations.NullMarked;
