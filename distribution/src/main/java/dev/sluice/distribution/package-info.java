/** The demo: the real gateway in front of the sandbox. */
@NullMarked
package dev.sluice.distribution;

import org.jspecify.annotations.NullMarked;
