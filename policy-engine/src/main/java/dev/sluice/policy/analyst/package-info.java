/** Running the SQL that a tool generates, so that analysts get figures without a raw SQL tool. */
@NullMarked
package dev.sluice.policy.analyst;

import org.jspecify.annotations.NullMarked;
