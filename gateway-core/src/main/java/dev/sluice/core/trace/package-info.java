/** A request's span, for whoever collects traces. */
@NullMarked
package dev.sluice.core.trace;

import org.jspecify.annotations.NullMarked;
