/** Who is calling, and which teams they are in. */
@NullMarked
package dev.sluice.core.identity;

import org.jspecify.annotations.NullMarked;
