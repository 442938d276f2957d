/** The OAuth clients of Sluice's MCP URLs: configured, registered, or described at their own URL. */
@NullMarked
package dev.sluice.auth.client;

import org.jspecify.annotations.NullMarked;
