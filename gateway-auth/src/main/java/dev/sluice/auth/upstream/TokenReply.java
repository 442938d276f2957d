package dev.sluice.auth.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.config.Secret;
import dev.sluice.core.json.Json;
import dev.sluice.core.problem.Excerpt;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.Tokens;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A token endpoint's answer (RFC 6749 §5). Its body holds tokens, so this is no record, which would print them. */
final class TokenReply {
    static final String CHECK_URL = "Ask the team that runs Sluice to check this server's token_url.";
    static final String TRY_AGAIN = "Try again shortly. If it goes on, tell the team that runs Sluice.";

    private static final Pattern FIT_FOR_HEADER = Pattern.compile("[!-~]{1,16384}");
    private static final Pattern BARE = Pattern.compile("[\\w.~+/=:-]{16,16384}");
    private static final Pattern SECONDS = Pattern.compile("0*([1-9][0-9]{0,9})(\\.[0-9]*)?");

    private final Server server;
    private final int status;
    private final byte[] bytes;
    private final JsonNode body;
    private final Instant askedAt;
    private final List<Secret> sent;

    TokenReply(Server server, int status, byte[] bytes, Instant askedAt, List<Secret> sent) {
        this.server = server;
        this.status = status;
        this.bytes = bytes;
        this.body = Json.readOrMissing(bytes);
        this.askedAt = askedAt;
        this.sent = sent;
    }

    JsonNode body() {
        return body;
    }

    boolean refusesClient() {
        return !isPassing() && text("error").equals(Optional.of("invalid_client"));
    }

    /** A server in trouble is not believed, whatever its body says. */
    boolean endsGrant() {
        return !isPassing() && text("error").equals(Optional.of("invalid_grant"));
    }

    /** @throws ProblemException if it brings none */
    Tokens tokens() {
        // Some servers report an error with status 200.
        String access = text("access_token").filter(any -> status / 100 == 2).orElseThrow(this::failure);
        if (!FIT_FOR_HEADER.matcher(access).matches()) {
            throw problem("gave an access token that cannot be sent in a header.", "Tell the team that runs Sluice.");
        }
        JsonNode expiresIn = body.path("expires_in");
        Matcher seconds =
                SECONDS.matcher(expiresIn.isValueNode() ? expiresIn.asString().strip() : "");
        return new Tokens(
                new Secret(access),
                text("refresh_token").map(Secret::new).orElse(null),
                askedAt,
                seconds.matches() ? askedAt.plusSeconds(Long.parseLong(seconds.group(1))) : null);
    }

    /** @throws ProblemException unless the body is a token and nothing else */
    Tokens bareToken(Duration lifetime) {
        String token = new String(bytes, UTF_8).strip();
        if (status / 100 != 2 || !BARE.matcher(token).matches()) {
            throw failure();
        }
        return new Tokens(new Secret(token), null, askedAt, askedAt.plus(lifetime));
    }

    /** Servers do repeat what they were sent, as it arrived or decoded. */
    static String quote(String words, List<Secret> secrets) {
        String blanked = words;
        for (Secret secret : secrets) {
            String value = secret.reveal();
            for (String spelling : List.of(Form.encode(value), value, value.replace('+', ' '))) {
                blanked = blanked.replace(spelling, "[secret]");
            }
        }
        return Excerpt.of(blanked, 300);
    }

    private ProblemException failure() {
        String error = text("error").orElse(null);
        if (error == null) {
            return problem(
                    "answered HTTP %d with %s."
                            .formatted(status, body.isObject() ? "no token" : "something that is not JSON"),
                    isPassing() ? TRY_AGAIN : CHECK_URL);
        }
        // Snowflake says 'message' where the standard says 'error_description'.
        String words = text("error_description")
                .or(() -> text("message"))
                .map(said -> ": " + said)
                .orElse("");
        return problem(
                "answered HTTP %d (%s).".formatted(status, quote(error + words, sent)),
                server.connector().adviseOnTokenError(error).orElseGet(() -> advice(error)));
    }

    private String advice(String error) {
        return switch (error) {
            case "invalid_grant" -> isPassing() ? TRY_AGAIN : "Connect again.";
            case "invalid_client", "unauthorized_client" ->
                "Ask the team that runs Sluice to check this server's client_id, client_secret and client_auth.";
            case "invalid_request", "invalid_target", "unsupported_grant_type" ->
                "Sign in again. If it goes on, ask the team that runs Sluice to check this server's auth settings.";
            case "invalid_scope" -> "Ask the team that runs Sluice to check this server's scopes.";
            default -> TRY_AGAIN;
        };
    }

    private boolean isPassing() {
        return status >= 500 || status == 429;
    }

    private Optional<String> text(String name) {
        return body.path(name).stringValueOpt().filter(text -> !text.isEmpty());
    }

    ProblemException problem(String whatItDid, String remedy) {
        return new ProblemException(
                Problem.upstream("The token endpoint of '%s' %s".formatted(server.name(), whatItDid), remedy));
    }
}
