package dev.sluice.core.activity;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One change. Nothing in it may be a secret.
 *
 * @param action a noun and a verb, as in {@code token.revoke}
 * @param subject the name or id of what changed
 * @param server the server whose managers may read of it; null for admins alone
 * @param before null if it did not exist; likewise {@code after}
 */
public record Activity(
        String action,
        String subject,
        @Nullable String server,
        @Nullable JsonNode before,
        @Nullable JsonNode after) {}
