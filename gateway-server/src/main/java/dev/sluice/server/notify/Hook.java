package dev.sluice.server.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.config.Secret;
import dev.sluice.core.config.Section;
import dev.sluice.core.config.Urls;
import dev.sluice.core.config.Values;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A URL that takes JSON. Whoever knows it can usually post there, so it is a secret. */
record Hook(Secret url) {
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);
    private static final Set<Integer> TRY_LATER = Set.of(408, 425, 429);

    /** Such as Slack's {@code channel_is_archived}. No other reply is quoted: it might echo the URL or a key. */
    private static final Pattern ERROR_CODE = Pattern.compile("[a-z]{2,12}(_[a-z]{2,12}){1,5}");

    static Hook read(Section entry) {
        return entry.get("url", parser(entry));
    }

    static Function<String, Hook> parser(Section entry) {
        return Urls.web(entry.get("allow_http", Values::flag, false))
                .andThen(url -> new Hook(new Secret(url.toString())));
    }

    void post(Network network, JsonNode body) throws DeliveryException {
        post(network, body.toString(), Map.of());
    }

    void post(Network network, String body, Map<String, String> headers) throws DeliveryException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url.reveal()))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body));
        headers.forEach(request::header);
        try {
            check(network.http().send(request.build()));
        } catch (IOException e) {
            throw DeliveryException.temporary(String.valueOf(e.getMessage()));
        }
    }

    private void check(HttpResponse<byte[]> reply) throws DeliveryException {
        int status = reply.statusCode();
        if (status / 100 == 2) {
            return;
        }
        String code = new String(reply.body(), UTF_8).strip();
        boolean quotable = ERROR_CODE.matcher(code).matches() && !url.reveal().contains(code);
        String reason = "the service answered HTTP " + status + (quotable ? " (" + code + ")" : "");
        if (status < 500 && !TRY_LATER.contains(status)) {
            throw DeliveryException.permanent(reason);
        }
        throw DeliveryException.temporary(
                reason, retryAfter(reply.headers().firstValue("Retry-After").orElse("0"), Instant.now()));
    }

    /** Seconds or a date (RFC 9110, 10.2.3). Anything else asks for nothing. */
    static Duration retryAfter(String header, Instant now) {
        try {
            Duration asked = header.matches("[0-9]{1,18}")
                    ? Duration.ofSeconds(Long.parseLong(header))
                    : Duration.between(now, DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from));
            return asked.isNegative() ? Duration.ZERO : Collections.min(List.of(asked, LONGEST_RETRY_AFTER));
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }
}
