/** What a kind of upstream knows that the protocol does not say. */
@NullMarked
package dev.sluice.core.connector;

import org.jspecify.annotations.NullMarked;
