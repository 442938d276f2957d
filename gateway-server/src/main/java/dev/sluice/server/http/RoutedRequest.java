package dev.sluice.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.http.Request;
import dev.sluice.core.problem.Excerpt;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Decodes the parts of a request when a handler asks for them. */
final class RoutedRequest implements Request {
    private static final int MAX_PARAMETERS = 10_000;

    private final Exchange exchange;
    private final Map<String, String> pathParameters;
    private final byte[] body;

    static final class MalformedException extends RuntimeException {
        MalformedException(String message) {
            super(message, null, false, false);
        }
    }

    RoutedRequest(Exchange exchange, Map<String, String> pathParameters) {
        this.exchange = exchange;
        this.pathParameters = pathParameters;
        this.body = exchange.body();
    }

    @Override
    public String method() {
        return exchange.method().name();
    }

    @Override
    public String path(String name) {
        return decoding(() -> new QueryStringDecoder(requireNonNull(pathParameters.get(name))).path());
    }

    @Override
    public Map<String, String> query() {
        return parameters(exchange.uri(), true);
    }

    @Override
    public Map<String, String> form() {
        boolean isForm = header("Content-Type")
                .map(HttpUtil::getMimeType)
                .filter(HttpHeaderValues.APPLICATION_X_WWW_FORM_URLENCODED::contentEqualsIgnoreCase)
                .isPresent();
        return isForm ? parameters(new String(body, UTF_8), false) : Map.of();
    }

    @Override
    public Optional<String> header(String name) {
        return Optional.ofNullable(exchange.header(name));
    }

    @Override
    public Optional<String> cookie(String name) {
        return header("Cookie").stream()
                .flatMap(cookies -> ServerCookieDecoder.LAX.decodeAll(cookies).stream())
                .filter(cookie -> cookie.name().equals(name))
                .map(Cookie::value)
                .findFirst();
    }

    @Override
    public byte[] body() {
        return body;
    }

    private static Map<String, String> parameters(String encoded, boolean hasPath) {
        Map<String, String> parameters = new LinkedHashMap<>();
        decoding(() -> new QueryStringDecoder(encoded, UTF_8, hasPath, MAX_PARAMETERS + 1, true).parameters())
                .forEach((name, values) -> {
                    if (values.size() > 1) {
                        throw new MalformedException(
                                "The parameter '%s' is given twice.".formatted(Excerpt.of(name, 40)));
                    }
                    parameters.put(name, values.get(0));
                });
        if (parameters.size() > MAX_PARAMETERS) {
            throw new MalformedException("The request has more than %,d parameters.".formatted(MAX_PARAMETERS));
        }
        return parameters;
    }

    /** The decoder's own message would quote the input, which may hold a secret. */
    private static <T> T decoding(Supplier<T> decode) {
        try {
            return decode.get();
        } catch (IllegalArgumentException e) {
            throw new MalformedException("The request has a malformed percent-encoding.");
        }
    }
}
