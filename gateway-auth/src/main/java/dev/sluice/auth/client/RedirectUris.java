package dev.sluice.auth.client;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.config.Urls;
import java.net.URI;
import java.util.regex.Pattern;

/** Where codes may be sent: https, loopback, or an application's own scheme (RFC 8252 §7). */
public final class RedirectUris {
    private static final int MAX_LENGTH = 500;

    /** Editors' schemes by name, since a scheme in general may be one that runs code or opens files. */
    private static final Pattern APPLICATION =
            Pattern.compile("cursor|vscode|vscode-insiders|windsurf|[a-z0-9-]+(\\.[a-z0-9-]+){2,9}");

    private static final Pattern LOOPBACK =
            Pattern.compile("^(http://(?:localhost|127\\.0\\.0\\.1|\\[::1]))(?::[0-9]{1,5})?(?:/|$)");

    private RedirectUris() {}

    /** @throws IllegalArgumentException if it will not do */
    static String check(String written) {
        URI uri = URI.create(written);
        String scheme = requireNonNullElse(uri.getScheme(), "");
        if (written.length() > MAX_LENGTH
                || uri.isOpaque()
                || uri.getRawFragment() != null
                || uri.getRawUserInfo() != null) {
            throw new IllegalArgumentException(
                    "a redirect URI has a path or a host, no fragment or user name, and at most %d characters"
                            .formatted(MAX_LENGTH));
        }
        if (!(scheme.equals("https") && uri.getHost() != null)
                && !LOOPBACK.matcher(written).find()
                && !APPLICATION.matcher(scheme).matches()) {
            throw new IllegalArgumentException(
                    "a redirect URI must be https, http on loopback, or a scheme such as com.example.app");
        }
        return written;
    }

    /** Letter for letter, but for the port on loopback, which a native client picks when it runs (RFC 8252 §7.3). */
    static boolean match(String registered, String asked) {
        return withoutLoopbackPort(registered).equals(withoutLoopbackPort(asked));
    }

    /** Whether a program on the user's own computer gets the answer, and not a web site. */
    public static boolean isLocal(URI redirect) {
        return !Urls.isHttps(redirect);
    }

    private static String withoutLoopbackPort(String uri) {
        return LOOPBACK.matcher(uri).replaceFirst("$1/");
    }
}
