package dev.sluice.snowflake;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.connector.Login;
import dev.sluice.core.connector.TokenMaker;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Key-pair authentication: a JWT that names the account, the user and the fingerprint of their public key. */
record KeyPairToken(String account, String user, SigningKey key) implements TokenMaker {
    private static final Pattern ACCOUNT_HOST =
            Pattern.compile("([^.]+)\\.(.+\\.)?snowflakecomputing\\.(com|cn)", Pattern.CASE_INSENSITIVE);
    private static final Pattern ACCOUNT = Pattern.compile("[\\w-]{1,255}");
    private static final Pattern USER = Pattern.compile("\\P{C}{1,255}");

    private static final Duration LIFETIME = Duration.ofMinutes(5);

    /** Snowflake may refuse a token that arrives over a minute after it was issued, whatever its expiry. */
    private static final Duration REUSED_FOR = Duration.ofSeconds(30);

    static KeyPairToken read(Section auth, URI serverUrl) {
        Matcher host = ACCOUNT_HOST.matcher(serverUrl.getHost());
        Optional<Secret> passphrase = auth.find("passphrase", Secret::new);
        return new KeyPairToken(
                auth.find("account", KeyPairToken::accountName)
                        .or(() -> host.matches() ? Optional.of(accountName(host.group(1))) : Optional.empty())
                        .orElseThrow(() -> auth.missing("account")),
                auth.get("user", KeyPairToken::userName),
                auth.get("private_key", pem -> SigningKey.parse(pem, passphrase)));
    }

    static String userName(String written) {
        if (!USER.matcher(Values.text(written)).matches()) {
            throw new IllegalArgumentException("must be a Snowflake user's name, as in NIGHTLY_REPORT");
        }
        return written.strip().toUpperCase(Locale.ROOT);
    }

    /** A dot could be either {@code organisation.account} or {@code locator.region}, which are mended differently. */
    private static String accountName(String written) {
        if (!ACCOUNT.matcher(written.strip()).matches()) {
            throw new IllegalArgumentException(
                    "must be ORGANIZATION-ACCOUNT, or an account locator without its region");
        }
        return written.strip().toUpperCase(Locale.ROOT);
    }

    @Override
    public Login login() {
        return new Login(user, null);
    }

    @Override
    public Secret secret() {
        return new Secret(key.fingerprint());
    }

    @Override
    public Secret token(Instant now) {
        String subject = account + "." + user;
        SignedJWT jwt = new SignedJWT(
                new JWSHeader(JWSAlgorithm.RS256),
                new JWTClaimsSet.Builder()
                        .issuer(subject + "." + key.fingerprint())
                        .subject(subject)
                        .issueTime(Date.from(now))
                        .expirationTime(Date.from(now.plus(LIFETIME)))
                        .build());
        try {
            jwt.sign(new RSASSASigner(key.privateKey()));
        } catch (JOSEException e) {
            throw new IllegalStateException("The key of %s cannot sign".formatted(subject), e);
        }
        return new Secret(jwt.serialize());
    }

    @Override
    public Instant dueAt(Instant madeAt) {
        return madeAt.plus(REUSED_FOR);
    }
}
