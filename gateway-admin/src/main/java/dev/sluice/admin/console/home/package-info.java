/** A user's own servers, connections, tokens, requests and budgets. */
@NullMarked
package dev.sluice.admin.console.home;

import org.jspecify.annotations.NullMarked;
