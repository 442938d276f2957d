package dev.sluice.auth.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A form repeats the value of a cookie, which another site can neither read nor send with a POST. */
public record Csrf(Cookies cookies) {
    private static final String NAME = "csrf";
    private static final Pattern SHAPE = Pattern.compile("[A-Za-z0-9_-]{43}");
    private static final Duration LIFETIME = Duration.ofHours(12);

    /** Gives the page the value for its form. A browser keeps its value, so that forms in other tabs stay good. */
    public Response protect(Request request, Function<String, Response> page) {
        String value = held(request).orElseGet(Randoms::secret);
        return page.apply(value).cookie(cookies.set(NAME, value, LIFETIME));
    }

    public boolean accepts(Request request) {
        // Cookies ignore ports, so on plain http a neighbouring port could plant one. Browsers say where a form was.
        boolean ownPage = request.header("Sec-Fetch-Site").orElse("same-origin").equals("same-origin");
        byte[] posted = request.form().getOrDefault(NAME, "").getBytes(UTF_8);
        return ownPage
                && held(request)
                        .filter(value -> MessageDigest.isEqual(value.getBytes(UTF_8), posted))
                        .isPresent();
    }

    private Optional<String> held(Request request) {
        return cookies.read(request, NAME).filter(SHAPE.asMatchPredicate());
    }
}
