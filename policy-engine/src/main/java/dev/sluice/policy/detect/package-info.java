/** Finding sensitive values in JSON, however deeply it is escaped, and masking them in place. */
@NullMarked
package dev.sluice.policy.detect;

import org.jspecify.annotations.NullMarked;
