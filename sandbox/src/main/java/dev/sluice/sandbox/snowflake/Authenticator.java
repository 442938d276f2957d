package dev.sluice.sandbox.snowflake;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.sandbox.http.Bounded;
import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Secrets;
import java.security.interfaces.RSAPublicKey;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the caller behind an OAuth token, a programmatic access token or a key-pair JWT. */
final class Authenticator {
    static final String ACCOUNT = "ACME-SANDBOX";
    private static final Duration MAX_JWT_AGE = Duration.ofHours(1);

    private record RegisteredKey(Caller caller, RSAPublicKey key) {}

    private final Map<String, Caller> programmaticTokens = Bounded.map();
    private final Map<String, RegisteredKey> keysByIssuer = Bounded.map();
    private final Users users;
    private final Grants grants;
    private final Set<Quirk> quirks;

    Authenticator(Users users, Grants grants, Set<Quirk> quirks) {
        this.users = users;
        this.grants = grants;
        this.quirks = quirks;
    }

    String issueProgrammaticToken(Caller caller) {
        String token = Secrets.random();
        programmaticTokens.put(token, caller);
        return token;
    }

    void registerKey(Caller caller, RSAPublicKey key) {
        String fingerprint = Base64.getEncoder().encodeToString(Secrets.sha256(key.getEncoded()));
        keysByIssuer.put(subject(caller) + ".SHA256:" + fingerprint, new RegisteredKey(caller, key));
    }

    Caller authenticate(Exchange exchange) {
        String token = exchange.authorization("Bearer");
        String declared = exchange.header("X-Snowflake-Authorization-Token-Type");
        Caller caller = bearer(token, declared);
        String role = exchange.header("X-Snowflake-Role").toUpperCase(Locale.ROOT);
        if (role.isEmpty() || !quirks.contains(Quirk.ROLE_HEADER_HONOURED)) {
            return caller;
        }
        return users.caller(caller.user(), role)
                .filter(switched -> caller.anyRole() || switched.role() == caller.role())
                .orElseThrow(() ->
                        new Refusal(400, "390186", "Role '" + role + "' is not granted to this user or credential."));
    }

    Caller bearer(String token, String declared) {
        return switch (declared.isEmpty() ? typeOf(token) : declared) {
            case "OAUTH" -> grants.authenticate(token, quirks);
            case "KEYPAIR_JWT" -> signerOf(token).orElseThrow(() -> McpFault.INVALID_JWT.refusal(quirks));
            case "PROGRAMMATIC_ACCESS_TOKEN" ->
                Optional.ofNullable(programmaticTokens.get(token))
                        .orElseThrow(() -> new Refusal(401, "394400", "Programmatic access token is invalid."));
            default -> throw McpFault.INVALID_TOKEN.refusal(quirks);
        };
    }

    private String typeOf(String token) {
        if (programmaticTokens.containsKey(token)) {
            return "PROGRAMMATIC_ACCESS_TOKEN";
        }
        return token.startsWith("eyJ") ? "KEYPAIR_JWT" : "OAUTH";
    }

    private Optional<Caller> signerOf(String token) {
        try {
            SignedJWT jwt = SignedJWT.parse(token);
            JWTClaimsSet claims = jwt.getJWTClaimsSet();
            RegisteredKey registered = keysByIssuer.get(claims.getIssuer());
            if (registered == null || claims.getIssueTime() == null || claims.getExpirationTime() == null) {
                return Optional.empty();
            }
            Instant now = Instant.now();
            boolean valid = subject(registered.caller()).equals(claims.getSubject())
                    && now.isBefore(claims.getExpirationTime().toInstant())
                    && now.isBefore(claims.getIssueTime().toInstant().plus(MAX_JWT_AGE))
                    && jwt.verify(new RSASSAVerifier(registered.key()));
            return valid ? Optional.of(registered.caller()) : Optional.empty();
        } catch (ParseException | JOSEException malformed) {
            return Optional.empty();
        }
    }

    private static String subject(Caller caller) {
        return ACCOUNT + "." + caller.user();
    }
}
