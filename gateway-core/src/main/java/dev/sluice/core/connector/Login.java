package dev.sluice.core.connector;

import org.jspecify.annotations.Nullable;

/** Who the upstream takes a credential for, as far as it says. */
public record Login(@Nullable String user, @Nullable String role) {
    public static final Login UNKNOWN = new Login(null, null);
}
