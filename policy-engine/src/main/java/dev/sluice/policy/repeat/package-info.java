/** An end to retry storms: a statement that is sent again is not run again. */
@NullMarked
package dev.sluice.policy.repeat;

import org.jspecify.annotations.NullMarked;
