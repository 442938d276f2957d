/** How a change made by any process holds from the next request in all of them. */
@NullMarked
package dev.sluice.core.change;

import org.jspecify.annotations.NullMarked;
