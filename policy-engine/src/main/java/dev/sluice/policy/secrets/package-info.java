/** Finding credentials in text, so that they are not kept or shown. */
@NullMarked
package dev.sluice.policy.secrets;

import org.jspecify.annotations.NullMarked;
