/** Forms for approvals, rules, limits, budgets, guardrails and channels, and the rehearsal of a call. */
@NullMarked
package dev.sluice.admin.console.policies;

import org.jspecify.annotations.NullMarked;
