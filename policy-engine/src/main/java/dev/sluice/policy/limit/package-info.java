/** Limits on how often and how many at once, shared by all replicas. */
@NullMarked
package dev.sluice.policy.limit;

import org.jspecify.annotations.NullMarked;
