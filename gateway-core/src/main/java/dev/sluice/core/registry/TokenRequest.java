package dev.sluice.core.registry;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What to ask of a token endpoint, in a grant that has no browser.
 *
 * @param client null if the endpoint knows no clients
 * @param bareTokenLifetime set if the reply is the token alone, which cannot say how long it lasts
 */
public record TokenRequest(
        URI url,
        @Nullable OAuthClient client,
        Map<String, String> fields,
        @Nullable Duration bareTokenLifetime) {

    static TokenRequest read(Section auth, OAuthClient client, Map<String, String> grant) {
        Map<String, String> fields = new TreeMap<>(grant);
        List<String> scopes = auth.list("scopes", Values::text);
        if (!scopes.isEmpty()) {
            fields.put("scope", String.join(" ", scopes));
        }
        for (String target : List.of("audience", "resource")) {
            auth.find(target, Values::text).ifPresent(value -> fields.put(target, value));
        }
        return new TokenRequest(client.tokenUrl(), client, fields, null);
    }
}
