/** The frame that every page of the web console stands in. Start at {@link dev.sluice.admin.console.Doorway}. */
@NullMarked
package dev.sluice.admin.console;

import org.jspecify.annotations.NullMarked;
