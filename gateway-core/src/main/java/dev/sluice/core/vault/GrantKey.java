package dev.sluice.core.vault;

/** One user's connection to one server. */
public record GrantKey(String userId, String server) {}
