package dev.sluice.core.crypto;

import java.security.SecureRandom;
import java.util.HexFormat;

public final class Randoms {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Randoms() {}

    /** 256 bits in 43 URL-safe characters. */
    public static String secret() {
        return Digests.toText(bytes(32));
    }

    /** 80 bits in hexadecimal: unique, opaque, and never mistaken for a command-line option. */
    public static String id() {
        return HexFormat.of().formatHex(bytes(10));
    }

    public static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
