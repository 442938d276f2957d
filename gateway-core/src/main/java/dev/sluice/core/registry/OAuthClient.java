package dev.sluice.core.registry;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import java.net.URI;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sluice's registration at somebody's token endpoint. A public client has no secret. */
public record OAuthClient(URI tokenUrl, String id, @Nullable Secret secret, Authentication authentication) {
    public enum Authentication {
        /** {@link #BASIC}, or {@link #BODY} where that is refused: servers disagree on whether to decode the former. */
        AUTO,
        /** HTTP Basic with id and secret URL-encoded first (RFC 6749 §2.3.1). */
        BASIC,
        /** HTTP Basic with id and secret as they are, for servers that do not decode them. */
        BASIC_RAW,
        /** In the form. */
        BODY
    }

    static OAuthClient read(Section auth, Function<String, URI> urls, Optional<URI> defaultTokenUrl) {
        return new OAuthClient(
                auth.find("token_url", urls).or(() -> defaultTokenUrl).orElseThrow(() -> auth.missing("token_url")),
                auth.get("client_id", Values::text),
                auth.find("client_secret", Secret::parse).orElse(null),
                authentication(auth));
    }

    static Authentication authentication(Section auth) {
        return auth.get("client_auth", Values.oneOf(Authentication.class), Authentication.AUTO);
    }
}
