/** Which tables a statement may use: allow and deny lists of patterns. */
@NullMarked
package dev.sluice.policy.tables;

import org.jspecify.annotations.NullMarked;
