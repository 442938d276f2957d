/** What may go to a tool, and what may come back. */
@NullMarked
package dev.sluice.policy.guardrail;

import org.jspecify.annotations.NullMarked;
