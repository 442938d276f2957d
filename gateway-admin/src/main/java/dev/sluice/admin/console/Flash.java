package dev.sluice.admin.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.auth.browser.Cookies;
import dev.sluice.core.http.Request;
import dev.sluice.core.http.Response;
import dev.sluice.core.problem.Excerpt;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;

/** Carries one sentence across a redirect. */
record Flash(Cookies cookies) {
    private static final String NAME = "flash";
    private static final int LONGEST = 400;

    Response.Cookie set(String message) {
        byte[] text = Excerpt.of(message, LONGEST).getBytes(UTF_8);
        return cookies.set(NAME, Base64.getUrlEncoder().withoutPadding().encodeToString(text), Duration.ofMinutes(1));
    }

    Optional<String> read(Request request) {
        try {
            return cookies.read(request, NAME)
                    .map(value -> new String(Base64.getUrlDecoder().decode(value), UTF_8));
        } catch (IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }

    Response.Cookie clear() {
        return cookies.delete(NAME);
    }
}
