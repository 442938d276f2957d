package dev.sluice.auth.idp;

import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.User;
import dev.sluice.core.identity.UserStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who a verified token says its bearer is. */
record Identity(String subject, String email, Set<String> groups) {
    /** Okta's {@code sub} is the login, which can change, and Entra's differs for each application. */
    private static final List<String> SUBJECT_CLAIMS = List.of("uid", "oid", "sub");

    private static final List<String> EMAIL_CLAIMS = List.of("email", "upn", "sub");

    /** Entra's {@code preferred_username} is the sign-in name. Elsewhere users may choose their own. */
    private static final List<String> ENTRA_EMAIL_CLAIMS = List.of("email", "upn", "preferred_username");

    /** @throws AuthenticationException if the claims do not say, or cannot be relied on */
    static Identity of(Map<String, Object> claims, IdentityProvider provider) {
        return new Identity(subject(claims, provider), email(claims, provider), groups(claims, provider.groupsClaim()));
    }

    /** False if the address is only a stand-in, such as a login. */
    static boolean hasAddress(Map<String, Object> claims, IdentityProvider provider) {
        return provider.emailClaim() != null
                || firstText(claims, List.of("email")).isPresent();
    }

    /** @throws AuthenticationException if the address is somebody else's */
    User user(UserStore users, IdentityProvider provider) {
        return users.identify(provider.issuer(), subject, email)
                .orElseThrow(
                        () -> new AuthenticationException(
                                "The JWT's email address belongs to a user who signs in with another identity. If that is you, ask an admin to run: sluice user untie"));
    }

    private static String subject(Map<String, Object> claims, IdentityProvider provider) {
        List<String> names = provider.subjectClaim() == null ? SUBJECT_CLAIMS : List.of(provider.subjectClaim());
        return firstText(claims, names)
                .orElseThrow(() -> new AuthenticationException(
                        "The JWT names no subject in %s.".formatted(String.join(" or ", names))));
    }

    private static String email(Map<String, Object> claims, IdentityProvider provider) {
        Object verified = claims.get("email_verified");
        if (verified != null && !isTrue(verified) && !provider.trustEmail()) {
            throw new AuthenticationException(
                    "The identity provider has not verified your email address. Verify it there, and sign in again.");
        }
        List<String> usual = claims.containsKey("oid") || claims.containsKey("tid") ? ENTRA_EMAIL_CLAIMS : EMAIL_CLAIMS;
        List<String> names = provider.emailClaim() == null ? usual : List.of(provider.emailClaim());
        try {
            return User.email(firstText(claims, names).orElse(""));
        } catch (IllegalArgumentException e) {
            throw new AuthenticationException(
                    "The JWT has no email address in %s. Have the provider add one, or set email_claim."
                            .formatted(String.join(" or ", names)));
        }
    }

    static Set<String> groups(Map<String, Object> claims, String name) {
        Object groups = claims.get(name);
        if (groups == null && isOverage(claims, name)) {
            throw new AuthenticationException("The JWT leaves out your groups because there are too many (group"
                    + " overage). Have the provider send only the groups that are assigned to the application.");
        }
        return (groups instanceof List<?> list ? list.stream() : Stream.ofNullable(groups))
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static boolean isOverage(Map<String, Object> claims, String name) {
        return (claims.get("_claim_names") instanceof Map<?, ?> elsewhere && elsewhere.containsKey(name))
                || (name.equals("groups") && isTrue(claims.get("hasgroups")));
    }

    private static Optional<String> firstText(Map<String, Object> claims, List<String> names) {
        return names.stream()
                .map(name -> claims.get(name) instanceof String text ? text : "")
                .filter(text -> !text.isBlank())
                .findFirst();
    }

    private static boolean isTrue(@Nullable Object flag) {
        return Boolean.parseBoolean(String.valueOf(flag));
    }
}
