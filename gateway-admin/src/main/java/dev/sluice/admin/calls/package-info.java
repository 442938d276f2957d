/** Reading the call log. */
@NullMarked
package dev.sluice.admin.calls;

import org.jspecify.annotations.NullMarked;
