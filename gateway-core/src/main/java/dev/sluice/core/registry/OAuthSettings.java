package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Connector;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.identity.User;
import java.net.URI;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The authorization code grant, once for each user.
 *
 * @param scopes all that are asked for, the role's included
 * @param binding digests where tokens are sent and what they were asked for; a grant is used only under the binding
 *     that it was given under, so no edit can send it somewhere new
 */
public record OAuthSettings(Authority authority, List<String> scopes, UserMatch userMatch, String binding)
        implements UpstreamAuth {

    /** Which upstream user a caller may connect as. */
    public enum UserMatch {
        /** Any that nobody else has connected. */
        ANY,
        /** The one named as their email address. */
        EMAIL,
        /** The one named as their email address up to the {@code @}. */
        LOCAL_PART;

        public boolean allows(User user, @Nullable String upstreamUser) {
            return switch (this) {
                case ANY -> true;
                case EMAIL -> user.name().equalsIgnoreCase(upstreamUser);
                case LOCAL_PART -> user.name().replaceFirst("@.*", "").equalsIgnoreCase(upstreamUser);
            };
        }
    }

    static OAuthSettings read(Section auth, Connector connector, URI serverUrl, Function<String, URI> urls) {
        Authority authority = Authority.read(auth, connector.oauthEndpoints(serverUrl), urls);
        TokenEndpoint endpoint = TokenEndpoint.of(authority);
        List<String> configured = auth.list("scopes", Values::text).stream()
                .flatMap(Pattern.compile("\\s+")::splitAsStream)
                .toList();
        List<String> scopes = auth.find("role", role -> connector.scopes(configured, Values.text(role)))
                .orElseGet(() -> connector.scopes(configured, null));
        return new OAuthSettings(
                authority,
                scopes,
                auth.get("user_match", Values.oneOf(UserMatch.class), UserMatch.ANY),
                Digests.sha256(String.join(
                        "\n",
                        Urls.origin(serverUrl),
                        endpoint.url(),
                        endpoint.clientId(),
                        String.join(" ", new TreeSet<>(scopes)))));
    }
}
