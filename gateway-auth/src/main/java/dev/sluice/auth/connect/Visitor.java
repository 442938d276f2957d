package dev.sluice.auth.connect;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who a browser has proved to be, in a form that a cookie or a ticket can hold.
 *
 * @param receipt for the token that proved it; null after a one-use link
 */
record Visitor(
        String userId, Set<String> idpGroups, @Nullable String receipt) {}
