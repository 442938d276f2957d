package dev.sluice.core.http;

import dev.sluice.core.config.Urls;
import java.net.URI;

/** Where users reach Sluice. Every link and redirect is built from this, never from a request's headers. */
public record PublicUrl(String origin) {
    public static PublicUrl of(URI url) {
        if (url.getRawPath().length() > 1 || url.getRawQuery() != null || url.getRawFragment() != null) {
            throw new IllegalArgumentException("must have no path, as in https://sluice.example.com");
        }
        return new PublicUrl(Urls.origin(url));
    }

    public URI resolve(String pathAndQuery) {
        return URI.create(origin + pathAndQuery);
    }

    public URI mcp(String server) {
        return resolve("/mcp/" + server);
    }

    /** Holds no credential: it works only in a browser that is signed in as that user. */
    public URI connect(String server, String userId) {
        return resolve("/connect/" + server + "?for=" + userId);
    }

    public URI oauthCallback() {
        return resolve("/oauth/callback");
    }

    public boolean isHttps() {
        return origin.startsWith("https:");
    }
}
