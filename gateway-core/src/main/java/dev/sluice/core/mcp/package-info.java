/** The messages of the Model Context Protocol, and of JSON-RPC beneath it. */
@NullMarked
package dev.sluice.core.mcp;

import org.jspecify.annotations.NullMarked;
