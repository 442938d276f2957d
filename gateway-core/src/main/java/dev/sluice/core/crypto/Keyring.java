package dev.sluice.core.crypto;

import static java.util.Objects.requireNonNull;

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
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** AES-256-GCM under a list of keys. The first encrypts, any decrypts, and a ciphertext starts with its key's id. */
public final class Keyring {
    private static final byte[] NO_ASSOCIATED_DATA = {};
    private static final int ID_OFFSET = 1;

    private final int currentId;
    private final Map<Integer, Aead> byId = new HashMap<>();

    Keyring(List<byte[]> keys) {
        this.currentId = idOf(keys.get(0));
        keys.forEach(key -> byId.put(idOf(key), cipher(key)));
    }

    byte[] encrypt(byte[] plaintext) {
        try {
            return requireNonNull(byId.get(currentId)).encrypt(plaintext, NO_ASSOCIATED_DATA);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Encryption failed", e);
        }
    }

    Optional<byte[]> decrypt(byte[] ciphertext) {
        Aead cipher = byId.get(idIn(ciphertext));
        try {
            return cipher == null ? Optional.empty() : Optional.of(cipher.decrypt(ciphertext, NO_ASSOCIATED_DATA));
        } catch (GeneralSecurityException altered) {
            return Optional.empty();
        }
    }

    boolean hasKeyOf(byte[] ciphertext) {
        return byId.containsKey(idIn(ciphertext));
    }

    boolean isCurrent(byte[] ciphertext) {
        return idIn(ciphertext) == currentId;
    }

    private static int idIn(byte[] ciphertext) {
        return ByteBuffer.wrap(Arrays.copyOf(ciphertext, ID_OFFSET + Integer.BYTES))
                .getInt(ID_OFFSET);
    }

    private static int idOf(byte[] key) {
        return ByteBuffer.wrap(Digests.sha256(key)).getInt();
    }

    @AccessesPartialKey
    private static Aead cipher(byte[] key) {
        try {
            AeadConfig.register();
            AesGcmKey aesKey = AesGcmKey.builder()
                    .setParameters(AesGcmParameters.builder()
                            .setKeySizeBytes(Sealer.KEY_BYTES)
                            .setIvSizeBytes(12)
                            .setTagSizeBytes(16)
                            .setVariant(AesGcmParameters.Variant.TINK)
                            .build())
                    .setKeyBytes(SecretBytes.copyFrom(key, InsecureSecretKeyAccess.get()))
                    .setIdRequirement(idOf(key))
                    .build();
            return KeysetHandle.newBuilder()
                    .addEntry(KeysetHandle.importKey(aesKey).makePrimary())
                    .build()
                    .getPrimitive(RegistryConfiguration.get(), Aead.class);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("Not a usable AES-256 key", e);
        }
    }
}
