/** MCP clients' registrations, and what users have granted them. */
@NullMarked
package dev.sluice.store.oauth;

import org.jspecify.annotations.NullMarked;
