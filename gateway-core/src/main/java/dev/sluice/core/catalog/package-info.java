/** Which tools exist for a caller, and how they are described. */
@NullMarked
package dev.sluice.core.catalog;

import org.jspecify.annotations.NullMarked;
