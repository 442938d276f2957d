package dev.sluice.sandbox.identity;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.sandbox.http.Json;
import java.text.ParseException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The provider's RSA keys. The newest one signs; it is made on first use, since that takes a moment. */
final class SigningKeys {
    private final Deque<RSAKey> keys = new ArrayDeque<>();

    /** Keeps the previous key published, and no older one. */
    synchronized void rotate() {
        try {
            keys.addFirst(new RSAKeyGenerator(2048)
                    .keyUse(KeyUse.SIGNATURE)
                    .algorithm(JWSAlgorithm.RS256)
                    .keyIDFromThumbprint(true)
                    .generate());
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        keep(2);
    }

    synchronized void keep(int count) {
        while (keys.size() > count) {
            keys.removeLast();
        }
    }

    private synchronized List<RSAKey> all() {
        if (keys.isEmpty()) {
            rotate();
        }
        return List.copyOf(keys);
    }

    JsonNode published() {
        return Json.tree(new JWKSet(List.<JWK>copyOf(all())).toJSONObject(true));
    }

    String sign(JsonNode claims) {
        RSAKey key = all().get(0);
        var header = new JWSHeader.Builder(JWSAlgorithm.RS256)
                .type(JOSEObjectType.JWT)
                .keyID(key.getKeyID())
                .build();
        var jws = new JWSObject(header, new Payload(claims.toString()));
        try {
            jws.sign(new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return jws.serialize();
    }

    /** The claims of a token that a published key signed and that has not expired. */
    Optional<JsonNode> verify(String token) {
        try {
            SignedJWT jwt = SignedJWT.parse(token);
            for (RSAKey key : all()) {
                if (jwt.verify(new RSASSAVerifier(key))) {
                    return Optional.of(Json.parse(jwt.getPayload().toString()))
                            .filter(claims ->
                                    claims.path("exp").asLong(0) > Instant.now().getEpochSecond());
                }
            }
            return Optional.empty();
        } catch (ParseException | JOSEException malformed) {
            return Optional.empty();
        }
    }
}
