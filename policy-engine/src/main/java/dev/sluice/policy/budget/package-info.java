/** Budgets in bytes scanned or credits, reserved when a call is admitted. */
@NullMarked
package dev.sluice.policy.budget;

import org.jspecify.annotations.NullMarked;
