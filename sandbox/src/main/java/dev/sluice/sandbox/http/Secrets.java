package dev.sluice.sandbox.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;

/** Random tokens and the digests that OAuth takes of them. */
public final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Base64.Encoder URL_SAFE = Base64.getUrlEncoder().withoutPadding();

    private Secrets() {}

    public static String random() {
        byte[] bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        return URL_SAFE.encodeToString(bytes);
    }

    /** Whether an authorization request carries a well-formed S256 challenge (RFC 7636, 4.2). */
    public static boolean hasChallenge(Map<String, String> request) {
        return "S256".equals(request.get("code_challenge_method"))
                && request.getOrDefault("code_challenge", "").matches("[\\w-]{43}");
    }

    /** Whether a token request repeats the redirect URI of an authorization request and meets its challenge. */
    public static boolean redeems(Map<String, String> tokenRequest, Map<String, String> request) {
        String verifier = tokenRequest.getOrDefault("code_verifier", "");
        return Objects.equals(tokenRequest.get("redirect_uri"), request.get("redirect_uri"))
                && verifier.matches("[\\w.~-]{43,128}")
                && URL_SAFE.encodeToString(sha256(verifier.getBytes(UTF_8))).equals(request.get("code_challenge"));
    }

    public static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
