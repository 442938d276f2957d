/** Rules in CEL over the caller, the tool and its arguments. */
@NullMarked
package dev.sluice.policy.rule;

import org.jspecify.annotations.NullMarked;
