package dev.sluice.server.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Values;
import dev.sluice.core.json.Json;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** JSON for any receiver, with the headers and signature of Standard Webhooks 1.0. */
record WebhookChannel(Hook hook, @Nullable Secret secret) implements Channel {
    private static final String KEY_PREFIX = "whsec_";
    private static final String HMAC = "HmacSHA256";

    static WebhookChannel read(Section entry) {
        return new WebhookChannel(
                Hook.read(entry),
                entry.find("secret", WebhookChannel::parseSecret).orElse(null));
    }

    private static Secret parseSecret(String value) {
        Secret secret = Secret.parse(value);
        try {
            var unused = key(secret);
            return secret;
        } catch (IllegalArgumentException quotesTheSecret) {
            throw new IllegalArgumentException("must have a key in base64 after " + KEY_PREFIX);
        }
    }

    @Override
    public void send(Message message, Network network) throws DeliveryException {
        String id = "msg_" + message.id();
        long now = Instant.now().getEpochSecond();
        String body = event(message).toString();
        Map<String, String> headers = new HashMap<>(Map.of("webhook-id", id, "webhook-timestamp", Long.toString(now)));
        if (secret != null) {
            headers.put("webhook-signature", sign(secret, id + "." + now + "." + body));
        }
        hook.post(network, body, headers);
    }

    private static ObjectNode event(Message message) {
        ObjectNode event = Json.object()
                .put("type", Values.label(message.kind()).replace('_', '.'))
                .put("timestamp", message.at().toString());
        ObjectNode facts = event.putObject("data")
                .put("title", message.showTitle(Clip.NO_SYNTAX))
                .put("link", message.link().toString())
                .put("quote", message.quote().show(Message.MAX_QUOTE, Clip.NO_SYNTAX))
                .putObject("facts");
        message.showFacts(Clip.NO_SYNTAX).forEach(facts::put);
        return event;
    }

    static String sign(Secret secret, String content) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(key(secret));
            return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(content.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has HMAC-SHA256", e);
        }
    }

    private static SecretKeySpec key(Secret secret) {
        String text = secret.reveal();
        return new SecretKeySpec(
                text.startsWith(KEY_PREFIX)
                        ? Base64.getDecoder().decode(text.substring(KEY_PREFIX.length()))
                        : text.getBytes(UTF_8),
                HMAC);
    }
}
