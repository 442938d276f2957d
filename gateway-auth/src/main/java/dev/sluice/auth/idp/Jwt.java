package dev.sluice.auth.idp;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.crypto.Ed25519Verifier;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.core.identity.AuthenticationException;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A parsed token, and the checks on it. Each throws {@link AuthenticationException}. */
record Jwt(SignedJWT signed, JWTClaimsSet claims) {
    private static final Duration SKEW = Duration.ofSeconds(30);
    private static final int LEAST_RSA_BITS = 2048;

    static Jwt parse(String token) {
        JWT parsed;
        JWTClaimsSet claims;
        try {
            parsed = JWTParser.parse(token);
            claims = parsed.getJWTClaimsSet();
        } catch (ParseException | RuntimeException e) {
            throw new AuthenticationException("The token is not a well-formed JWT.");
        }
        // RFC 8725 §2.1: a public key must never serve as an HMAC secret.
        if (parsed instanceof SignedJWT signed
                && JWSAlgorithm.Family.SIGNATURE.contains(signed.getHeader().getAlgorithm())) {
            return new Jwt(signed, claims);
        }
        throw new AuthenticationException("The JWT must be signed with an asymmetric algorithm, such as RS256.");
    }

    @Nullable
    String keyId() {
        return signed.getHeader().getKeyID();
    }

    IdentityProvider issuerAmong(IdentityProviders providers) {
        return Optional.ofNullable(claims.getIssuer())
                .map(providers.byIssuer()::get)
                .orElseThrow(
                        () -> new AuthenticationException("The JWT's issuer is not a configured identity provider."));
    }

    void checkAudience(List<String> accepted) {
        if (accepted.stream().noneMatch(claims.getAudience()::contains)) {
            throw new AuthenticationException("The JWT's audience is not this gateway.");
        }
    }

    /** For an ID token (OpenID Connect Core §3.1.3.7). */
    void checkIssuedTo(String issuer, String clientId) {
        if (!issuer.equals(claims.getIssuer())
                || !claims.getAudience().contains(clientId)
                || !clientId.equals(requireNonNullElse(claims.getClaim("azp"), clientId))) {
            throw new AuthenticationException("The ID token is from another issuer, or for another client.");
        }
    }

    /** Empty if it does not say, or names a time that has not come. */
    Optional<Instant> issuedAt(Instant now) {
        return Optional.ofNullable(claims.getIssueTime())
                .map(Date::toInstant)
                .filter(at -> at.isBefore(now.plus(SKEW)));
    }

    /** Returns the moment from which it is refused. */
    Instant checkLifetime(Instant now) {
        if (claims.getExpirationTime() == null) {
            throw new AuthenticationException("The JWT has no expiry.");
        }
        Instant end = claims.getExpirationTime().toInstant().plus(SKEW);
        if (!now.isBefore(end)) {
            throw new AuthenticationException("The JWT has expired. Get a new one from your identity provider.");
        }
        if (claims.getNotBeforeTime() != null
                && now.plus(SKEW).isBefore(claims.getNotBeforeTime().toInstant())) {
            throw new AuthenticationException("The JWT is not valid yet.");
        }
        return end;
    }

    /** Keys or addresses in the token's own header are never used. */
    void checkSignature(List<JWK> keys) {
        JWKMatcher matcher = JWKMatcher.forJWSHeader(signed.getHeader());
        if (matcher == null || keys.stream().filter(matcher::matches).noneMatch(this::isSignedBy)) {
            throw new AuthenticationException("The JWT's signature matches no key that its issuer publishes.");
        }
    }

    private boolean isSignedBy(JWK key) {
        try {
            return signed.verify(verifier(key));
        } catch (JOSEException unfitKey) {
            return false;
        }
    }

    private static JWSVerifier verifier(JWK key) throws JOSEException {
        if (key instanceof RSAKey rsa && rsa.size() >= LEAST_RSA_BITS) {
            return new RSASSAVerifier(rsa);
        }
        if (key instanceof ECKey ec) {
            return new ECDSAVerifier(ec);
        }
        if (key instanceof OctetKeyPair edwards) {
            return new Ed25519Verifier(edwards);
        }
        throw new JOSEException("Not a key to trust a signature by");
    }
}
