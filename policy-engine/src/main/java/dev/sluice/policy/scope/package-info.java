/** Which calls a policy is about. */
@NullMarked
package dev.sluice.policy.scope;

import org.jspecify.annotations.NullMarked;
