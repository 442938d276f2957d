package dev.sluice.auth.client;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An application that asks for tokens.
 *
 * @param name as the client gives it, unless it is configured
 * @param secretHash null for a public client
 */
public record Client(
        String id,
        String name,
        List<String> redirectUris,
        @Nullable String secretHash) {
    static final String REGISTERED_PREFIX = "client.";

    public enum Source {
        CONFIGURED,
        REGISTERED,
        DOCUMENT;

        /** By shape: a configured client's id is a name, and so has neither prefix. */
        public static Source of(String clientId) {
            return clientId.startsWith("https://")
                    ? DOCUMENT
                    : clientId.startsWith(REGISTERED_PREFIX) ? REGISTERED : CONFIGURED;
        }
    }

    public Source source() {
        return Source.of(id);
    }

    /** Where to answer, if the client has registered it. One that has a single URI need not name it. */
    public Optional<URI> redirect(@Nullable String asked) {
        if (asked == null) {
            return redirectUris.size() == 1 ? Optional.of(URI.create(redirectUris.get(0))) : Optional.empty();
        }
        return redirectUris.stream()
                .filter(registered -> RedirectUris.match(registered, asked))
                .findAny()
                .map(any -> URI.create(asked));
    }

    @Override
    public String toString() {
        return id;
    }
}
