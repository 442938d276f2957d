/** The Metrics page and the monthly report, and what they share with the pages of the logs. */
@NullMarked
package dev.sluice.admin.console.metrics;

import org.jspecify.annotations.NullMarked;
