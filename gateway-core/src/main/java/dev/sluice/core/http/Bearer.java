package dev.sluice.core.http;

import org.jspecify.annotations.Nullable;

public final class Bearer {
    private static final String SCHEME = "Bearer ";

    private Bearer() {}

    /** The token in an {@code Authorization} header, or null if it holds something else. */
    public static @Nullable String token(@Nullable String authorization) {
        return authorization != null && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                ? authorization.substring(SCHEME.length()).strip()
                : null;
    }

    public static String header(String token) {
        return SCHEME + token;
    }
}
