/** Runs a tool from the browser, as the signed-in user and through the whole call path. */
@NullMarked
package dev.sluice.admin.console.playground;

import org.jspecify.annotations.NullMarked;
