/** The MCP endpoint: Sluice as a server to clients of every revision. */
@NullMarked
package dev.sluice.server.mcp;

import org.jspecify.annotations.NullMarked;
