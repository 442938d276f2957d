package dev.sluice.snowflake;

import dev.sluice.core.config.Secret;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.RSAPublicKeySpec;
import java.util.Base64;
import java.util.Optional;
import org.bouncycastle.asn1.pkcs.PBES2Parameters;
import org.bouncycastle.asn1.pkcs.PBKDF2Params;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pkcs.PKCSException;
import org.bouncycastle.pkcs.jcajce.JcePKCSPBEInputDecryptorProviderBuilder;
import org.jspecify.annotations.Nullable;

/**
 * An RSA key in PKCS #8. Bouncy Castle reads it, since the JDK cannot decrypt what Snowflake's instructions produce.
 *
 * @param fingerprint as {@code DESCRIBE USER} shows it
 */
record SigningKey(RSAPrivateCrtKey privateKey, String fingerprint) {
    private static final int FEWEST_BITS = 2048;
    private static final int MOST_BITS = 8192;
    private static final int MOST_CHARACTERS = 16_384;
    private static final int MOST_ITERATIONS = 1_000_000;
    private static final String EXPECTED =
            "must be an RSA key in PKCS #8 PEM, from its BEGIN line to its END line, as 'openssl pkcs8 -topk8' writes it";

    /** @throws IllegalArgumentException with a message that holds nothing of the key */
    static SigningKey parse(String pem, Optional<Secret> passphrase) {
        Object parsed = read(pem);
        if (parsed instanceof PKCS8EncryptedPrivateKeyInfo encrypted) {
            parsed = decrypt(
                    encrypted,
                    passphrase.orElseThrow(() -> new IllegalArgumentException("is encrypted; add its 'passphrase'")));
        }
        try {
            if (parsed instanceof PrivateKeyInfo info
                    && new JcaPEMKeyConverter().getPrivateKey(info) instanceof RSAPrivateCrtKey key) {
                return of(key);
            }
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalArgumentException(EXPECTED, e);
        }
        throw new IllegalArgumentException(EXPECTED);
    }

    private static SigningKey of(RSAPrivateCrtKey key) throws GeneralSecurityException {
        int bits = key.getModulus().bitLength();
        if (bits < FEWEST_BITS || bits > MOST_BITS) {
            throw new IllegalArgumentException("must have from %d to %d bits".formatted(FEWEST_BITS, MOST_BITS));
        }
        byte[] publicKey = KeyFactory.getInstance("RSA")
                .generatePublic(new RSAPublicKeySpec(key.getModulus(), key.getPublicExponent()))
                .getEncoded();
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(publicKey);
        return new SigningKey(key, "SHA256:" + Base64.getEncoder().encodeToString(digest));
    }

    private static @Nullable Object read(String pem) {
        int begin = pem.indexOf("-----BEGIN");
        if (begin < 0 || pem.length() > MOST_CHARACTERS) {
            throw new IllegalArgumentException(EXPECTED);
        }
        try (PEMParser parser = new PEMParser(new StringReader(pem.substring(begin)))) {
            return parser.readObject();
        } catch (IOException | RuntimeException e) {
            throw new IllegalArgumentException(EXPECTED, e);
        }
    }

    private static PrivateKeyInfo decrypt(PKCS8EncryptedPrivateKeyInfo encrypted, Secret passphrase) {
        if (!isQuickToDecrypt(encrypted)) {
            throw new IllegalArgumentException(
                    "must be encrypted as 'openssl pkcs8 -topk8 -v2 aes256' does it, with at most %d iterations"
                            .formatted(MOST_ITERATIONS));
        }
        try {
            return encrypted.decryptPrivateKeyInfo(new JcePKCSPBEInputDecryptorProviderBuilder()
                    .setProvider(new BouncyCastleProvider())
                    .build(passphrase.reveal().toCharArray()));
        } catch (PKCSException e) {
            throw new IllegalArgumentException("cannot be decrypted with this passphrase", e);
        }
    }

    /** The key itself says how much work its passphrase takes. */
    private static boolean isQuickToDecrypt(PKCS8EncryptedPrivateKeyInfo encrypted) {
        var scheme = encrypted.getEncryptionAlgorithm();
        if (!scheme.getAlgorithm().equals(PKCSObjectIdentifiers.id_PBES2) || scheme.getParameters() == null) {
            return false;
        }
        var derivation = PBES2Parameters.getInstance(scheme.getParameters()).getKeyDerivationFunc();
        return derivation.getAlgorithm().equals(PKCSObjectIdentifiers.id_PBKDF2)
                && derivation.getParameters() != null
                && PBKDF2Params.getInstance(derivation.getParameters())
                                .getIterationCount()
                                .compareTo(BigInteger.valueOf(MOST_ITERATIONS))
                        <= 0;
    }

    @Override
    public String toString() {
        return fingerprint;
    }
}
