/** Reading the activity log. */
@NullMarked
package dev.sluice.admin.activity;

import org.jspecify.annotations.NullMarked;
