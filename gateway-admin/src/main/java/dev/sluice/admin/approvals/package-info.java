/** Seeing and deciding held calls. */
@NullMarked
package dev.sluice.admin.approvals;

import org.jspecify.annotations.NullMarked;
