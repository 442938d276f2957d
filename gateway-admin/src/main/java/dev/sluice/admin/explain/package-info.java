/** Asking what would happen to a call. */
@NullMarked
package dev.sluice.admin.explain;

import org.jspecify.annotations.NullMarked;
