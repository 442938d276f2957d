/** Measures what a call costs through Sluice, and through a bare nginx in front of the same upstream. */
@NullMarked
package dev.sluice.benchmarks;

import org.jspecify.annotations.NullMarked;
