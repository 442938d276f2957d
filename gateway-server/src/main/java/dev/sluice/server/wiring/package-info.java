/** Builds the gateway from its parts, with plain constructors. */
@NullMarked
package dev.sluice.server.wiring;

import org.jspecify.annotations.NullMarked;
