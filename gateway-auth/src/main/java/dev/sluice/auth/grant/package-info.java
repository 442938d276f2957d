/** What a user has allowed an MCP client, and the codes and tokens that stand for it. */
@NullMarked
package dev.sluice.auth.grant;

import org.jspecify.annotations.NullMarked;
