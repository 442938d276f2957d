/** Health and metrics. */
@NullMarked
package dev.sluice.server.telemetry;

import org.jspecify.annotations.NullMarked;
