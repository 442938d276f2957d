package dev.sluice.sandbox.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What an OAuth client presents at a token endpoint. */
public record ClientCredentials(String id, String secret) {
    private static final ClientCredentials NOBODY = new ClientCredentials("", "");

    /** Reads HTTP Basic, with {@code decode} applied to each half, or else the form's fields. */
    public static ClientCredentials of(Exchange exchange, UnaryOperator<String> decode) {
        String basic = exchange.authorization("Basic");
        if (basic.isEmpty()) {
            Map<String, String> form = exchange.form();
            return new ClientCredentials(form.getOrDefault("client_id", ""), form.getOrDefault("client_secret", ""));
        }
        try {
            String[] pair = new String(Base64.getDecoder().decode(basic), UTF_8).split(":", 2);
            return pair.length == 2 ? new ClientCredentials(decode.apply(pair[0]), decode.apply(pair[1])) : NOBODY;
        } catch (IllegalArgumentException malformed) {
            return NOBODY;
        }
    }

    @Override
    public String toString() {
        return "client " + id;
    }
}
