/** The module's part of the configuration. */
@NullMarked
package dev.sluice.policy;

import org.jspecify.annotations.NullMarked;
