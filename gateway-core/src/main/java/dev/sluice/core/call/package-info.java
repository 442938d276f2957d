/** The one path that every tool call takes. */
@NullMarked
package dev.sluice.core.call;

import org.jspecify.annotations.NullMarked;
