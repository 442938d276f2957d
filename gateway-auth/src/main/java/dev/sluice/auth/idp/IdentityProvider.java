package dev.sluice.auth.idp;

import dev.sluice.core.config.Section;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import java.net.URI;
import java.util.List;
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
        boolean allowHttp) {

    static IdentityProvider read(String name, Section provider) {
        boolean allowHttp = provider.get("allow_http", Values::flag, false);
        String issuer = provider.get("issuer", written -> issuer(written, allowHttp));
        List<String> audiences = provider.list("audience", Values::text);
        if (audiences.isEmpty()) {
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
                allowHttp);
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
