/** What calls really cost, once their upstream has said. */
@NullMarked
package dev.sluice.store.actual;

import org.jspecify.annotations.NullMarked;
