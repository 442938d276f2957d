package dev.sluice.core.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Encrypts text so that it opens only in the context that it was sealed for: a row or a cookie cannot be moved to
 * another user or purpose. The context's digest is encrypted with the text, and not passed as associated data, so
 * that a rotation can seal any row anew without knowing what it is for.
 */
public final class Sealer {
    public static final int KEY_BYTES = 32;
    private static final int BINDING_BYTES = 32;

    private final Supplier<Keyring> source;
    private volatile Keyring keys;
    private volatile boolean outdated;

    public Sealer(byte[] key) {
        this(new Keyring(List.of(key)));
    }

    Sealer(Keyring keys) {
        this(keys, () -> keys);
    }

    /** @param source reads the keys again, and may block */
    public Sealer(Keyring keys, Supplier<Keyring> source) {
        this.keys = keys;
        this.source = source;
    }

    /** Takes up a rotation. If that fails, so does whatever needs the current key, until {@link #catchUp} succeeds. */
    public synchronized void onRotation() {
        outdated = true;
        reload();
    }

    public boolean isOutdated() {
        return outdated;
    }

    /** Blocks only if a rotation has yet to be taken up. */
    public void catchUp() {
        if (outdated) {
            reload();
        }
    }

    /** For what is to be stored. */
    public byte[] seal(String plaintext, String context) {
        catchUp();
        return encrypt(plaintext, context);
    }

    /**
     * Opens a stored value, and may block if that is under a key that this process has yet to hear of. Empty if the
     * value was altered, or sealed under a foreign key or for another context.
     */
    public Optional<String> open(byte[] sealed, String context) {
        return bound(keysFor(sealed).decrypt(sealed), context);
    }

    /** The same value under the current key. Empty if it is under that already, or cannot be opened. */
    public Optional<byte[]> reseal(byte[] sealed) {
        Keyring ring = keysFor(sealed);
        return ring.isCurrent(sealed) ? Optional.empty() : ring.decrypt(sealed).map(ring::encrypt);
    }

    /** For what a client is to hold, in characters that fit a URL, a header or a cookie. */
    public String sealToText(String plaintext, String context) {
        return Digests.toText(encrypt(plaintext, context));
    }

    /** Never blocks. */
    public Optional<String> openText(String sealed, String context) {
        return bound(decode(sealed).flatMap(keys::decrypt), context);
    }

    /** For text that proves who its holder is. A retired key does not open it, since it may be the one that leaked. */
    public Optional<String> openProof(String sealed, String context) {
        catchUp();
        return bound(decode(sealed).filter(keys::isCurrent).flatMap(keys::decrypt), context);
    }

    private synchronized void reload() {
        keys = source.get();
        outdated = false;
    }

    private byte[] encrypt(String plaintext, String context) {
        byte[] text = plaintext.getBytes(UTF_8);
        return keys.encrypt(ByteBuffer.allocate(BINDING_BYTES + text.length)
                .put(binding(context))
                .put(text)
                .array());
    }

    private Keyring keysFor(byte[] sealed) {
        if (!keys.hasKeyOf(sealed)) {
            reload();
        }
        return keys;
    }

    private static Optional<String> bound(Optional<byte[]> opened, String context) {
        return opened.filter(bytes -> Arrays.equals(bytes, 0, BINDING_BYTES, binding(context), 0, BINDING_BYTES))
                .map(bytes -> new String(bytes, BINDING_BYTES, bytes.length - BINDING_BYTES, UTF_8));
    }

    private static byte[] binding(String context) {
        return Digests.sha256(context.getBytes(UTF_8));
    }

    private static Optional<byte[]> decode(String text) {
        try {
            return Optional.of(Base64.getUrlDecoder().decode(text));
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }
}
