/** Who changed what: the activity log. */
@NullMarked
package dev.sluice.core.activity;

import org.jspecify.annotations.NullMarked;
