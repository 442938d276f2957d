/** Sluice as an MCP client: sessions, listing, and sending a call once. */
@NullMarked
package dev.sluice.core.upstream;

import org.jspecify.annotations.NullMarked;
