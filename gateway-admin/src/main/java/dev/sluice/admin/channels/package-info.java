/** Checking that notification channels work. */
@NullMarked
package dev.sluice.admin.channels;

import org.jspecify.annotations.NullMarked;
