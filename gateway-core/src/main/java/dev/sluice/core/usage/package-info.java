/** What calls add up to: counts, durations and estimated spend, kept longer than the log. */
@NullMarked
package dev.sluice.core.usage;

import org.jspecify.annotations.NullMarked;
