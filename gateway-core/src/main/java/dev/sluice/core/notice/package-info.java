/** Telling people what needs them. */
@NullMarked
package dev.sluice.core.notice;

import org.jspecify.annotations.NullMarked;
