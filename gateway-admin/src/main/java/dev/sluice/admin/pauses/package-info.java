/** The stop button. */
@NullMarked
package dev.sluice.admin.pauses;

import org.jspecify.annotations.NullMarked;
