/** The call log: what was asked, by whom, and how it ended. Never results. */
@NullMarked
package dev.sluice.core.log;

import org.jspecify.annotations.NullMarked;
