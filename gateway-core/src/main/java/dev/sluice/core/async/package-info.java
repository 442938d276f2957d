/** Futures and caches for code that must not block. */
@NullMarked
package dev.sluice.core.async;

import org.jspecify.annotations.NullMarked;
