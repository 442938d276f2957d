/** The servers behind Sluice, as one immutable snapshot of the configuration. */
@NullMarked
package dev.sluice.core.registry;

import org.jspecify.annotations.NullMarked;
