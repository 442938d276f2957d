/** The stop button: calls and new consent are refused, whatever the configuration says. */
@NullMarked
package dev.sluice.core.pause;

import org.jspecify.annotations.NullMarked;
