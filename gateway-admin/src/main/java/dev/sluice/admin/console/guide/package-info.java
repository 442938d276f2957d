/** How to point each MCP client at a server. */
@NullMarked
package dev.sluice.admin.console.guide;

import org.jspecify.annotations.NullMarked;
