/** Holding a call until a person has read it, and admitting only what they read. */
@NullMarked
package dev.sluice.policy.approval;

import org.jspecify.annotations.NullMarked;
