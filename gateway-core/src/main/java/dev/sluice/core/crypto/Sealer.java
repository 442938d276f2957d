package dev.sluice.core.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.AccessesPartialKey;
import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.aead.AesGcmKey;
import com.google.crypto.tink.aead.AesGcmParameters;
import com.google.crypto.tink.util.SecretBytes;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;

/**
 * AES-256-GCM under one key. Sealed data starts with the key's id, and opens only in the context that
 * it was sealed for, so that a row or a cookie cannot be moved to another user or purpose.
 */
public final class Sealer {
    public static final int KEY_BYTES = 32;

    private final int keyId;
    private final Aead aead;

    @AccessesPartialKey
    public Sealer(byte[] key) {
        this.keyId = ByteBuffer.wrap(Digests.sha256(key)).getInt();
        try {
            AeadConfig.register();
            AesGcmKey aesKey = AesGcmKey.builder()
                    .setParameters(AesGcmParameters.builder()
                            .setKeySizeBytes(KEY_BYTES)
                            .setIvSizeBytes(12)
                            .setTagSizeBytes(16)
                            .setVariant(AesGcmParameters.Variant.TINK)
                            .build())
                    .setKeyBytes(SecretBytes.copyFrom(key, InsecureSecretKeyAccess.get()))
                    .setIdRequirement(keyId)
                    .build();
            this.aead = KeysetHandle.newBuilder()
                    .addEntry(KeysetHandle.importKey(aesKey).makePrimary())
                    .build()
                    .getPrimitive(RegistryConfiguration.get(), Aead.class);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("Not a usable AES-256 key", e);
        }
    }

    /** Tells keys apart without revealing them. */
    public String keyId() {
        return HexFormat.of().toHexDigits(keyId);
    }

    public byte[] seal(String plaintext, String context) {
        try {
            return aead.encrypt(plaintext.getBytes(UTF_8), context.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Encryption failed", e);
        }
    }

    /** Empty if the data was altered, or sealed under another key or for another context. */
    public Optional<String> open(byte[] sealed, String context) {
        try {
            return Optional.of(new String(aead.decrypt(sealed, context.getBytes(UTF_8)), UTF_8));
        } catch (GeneralSecurityException e) {
            return Optional.empty();
        }
    }

    /** As {@link #seal}, in characters that fit a URL, a header or a cookie. */
    public String sealToText(String plaintext, String context) {
        return Digests.toText(seal(plaintext, context));
    }

    public Optional<String> openText(String sealed, String context) {
        try {
            return open(Base64.getUrlDecoder().decode(sealed), context);
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }
}
