/** Carries notices to email, Slack, PagerDuty, Teams and webhooks. */
@NullMarked
package dev.sluice.server.notify;

import org.jspecify.annotations.NullMarked;
