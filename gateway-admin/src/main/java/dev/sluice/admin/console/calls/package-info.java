/** The pages of the call log and the activity log. */
@NullMarked
package dev.sluice.admin.console.calls;

import org.jspecify.annotations.NullMarked;
