package dev.sluice.auth.idp;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code identity_providers}.
 *
 * @param issuer as written, since issuers are compared letter for letter
 * @param emailClaim null to look where providers usually put it; likewise {@code subjectClaim}
 */
public record IdentityProvider(
        String name,
        String issuer,
        List<String> audiences,
        @Nullable String emailClaim,
        String groupsClaim,
        @Nullable String subjectClaim,
        boolean trustEmail,
        boolean allowHttp,
        @Nullable Client client) {
    /** Sluice's registration for signing browsers in. With no scopes, it asks for the usual ones that are offered. */
    public record Client(String id, @Nullable Secret secret, List<String> scopes) {}

    static IdentityProvider read(String name, Section provider) {
        boolean allowHttp = provider.get("allow_http", Values::flag, false);
        String issuer = provider.get("issuer", written -> issuer(written, allowHttp));
        List<String> audiences = provider.list("audience", Values::text);
        Client client = client(provider);
        if (audiences.isEmpty() && client == null) {
            throw provider.missing("audience");
        }
        return new IdentityProvider(
                name,
                issuer,
                audiences,
                provider.find("email_claim", Values::text).orElse(null),
                provider.get("groups_claim", Values::text, "groups"),
                provider.find("subject_claim", Values::text).orElse(null),
                provider.get("trust_email", Values::flag, false),
                allowHttp,
                client);
    }

    private static @Nullable Client client(Section provider) {
        Secret secret = provider.find("client_secret", Secret::parse).orElse(null);
        List<String> scopes = provider.list("scopes", Values::text).stream()
                .flatMap(Pattern.compile("\\s+")::splitAsStream)
                .toList();
        return provider.has("client_id") || secret != null || !scopes.isEmpty()
                ? new Client(provider.get("client_id", Values::text), secret, scopes)
                : null;
    }

    private static String issuer(String written, boolean allowHttp) {
        URI url = Urls.web(allowHttp).apply(written);
        if (url.getRawQuery() != null
                || url.getRawFragment() != null
                || url.getRawPath().contains("/.well-known/")) {
            throw new IllegalArgumentException(
                    "must be the 'iss' of the provider's tokens, as in https://acme.okta.com/oauth2/default");
        }
        return url.toString();
    }
}
