package dev.sluice.policy.guardrail;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Units;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.json.Json;
import dev.sluice.core.json.JsonText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An outside checker. Its URL may be a secret too, so neither is ever shown. */
public record Webhook(URI url, Duration timeout, @Nullable Secret secret) {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(5);

    static Webhook read(Section webhook) {
        Duration timeout = webhook.get("timeout", Units::duration, DEFAULT_TIMEOUT);
        if (timeout.compareTo(Outbound.TIMEOUT) > 0) {
            throw webhook.error("timeout", "must be at most " + Units.format(Outbound.TIMEOUT));
        }
        return new Webhook(
                webhook.get("url", Urls.web(webhook.get("allow_http", Values::flag, false))),
                timeout,
                webhook.find("secret", Webhook::token).orElse(null));
    }

    private static Secret token(String value) {
        Secret token = Secret.parse(value);
        if (!token.reveal().matches("[!-~]+")) {
            throw new IllegalArgumentException("must be printable ASCII with no spaces");
        }
        return token;
    }

    /** Blocks. Anything but a clear answer is a failure. */
    boolean allows(JsonText question, Outbound outbound) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .timeout(timeout)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(question.toBytes()));
        if (secret != null) {
            request.header("Authorization", "Bearer " + secret.reveal());
        }
        try {
            HttpResponse<byte[]> reply = outbound.send(request.build());
            JsonNode allow = Json.readOrMissing(reply.body()).path("allow");
            if (reply.statusCode() != 200 || !allow.isBoolean()) {
                throw new IOException(
                        "it answered HTTP %d; expected 200 with a boolean 'allow'".formatted(reply.statusCode()));
            }
            return allow.booleanValue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return "webhook at " + url.getHost();
    }
}
