/** The endpoints of the OAuth 2.1 authorization server for Sluice's MCP URLs. */
@NullMarked
package dev.sluice.auth.oauth;

import org.jspecify.annotations.NullMarked;
