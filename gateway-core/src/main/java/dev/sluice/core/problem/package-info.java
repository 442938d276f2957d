/** What Sluice says when a call does not go through. */
@NullMarked
package dev.sluice.core.problem;

import org.jspecify.annotations.NullMarked;
