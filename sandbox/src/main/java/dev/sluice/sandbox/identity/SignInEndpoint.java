package dev.sluice.sandbox.identity;

import dev.sluice.sandbox.http.Bounded;
import dev.sluice.sandbox.http.ChoicePage;
import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Forms;
import dev.sluice.sandbox.http.Json;
import dev.sluice.sandbox.http.Secrets;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** The authorization endpoint: one click signs a person in. */
final class SignInEndpoint {
    private static final Duration CODE_VALIDITY = Duration.ofMinutes(5);

    /** A person's sign-in, with the request that led to it. */
    record SignIn(String person, Map<String, String> request, Instant time) {
        String asked(String parameter) {
            return request.getOrDefault(parameter, "");
        }
    }

    final Set<String> redirectUris = ConcurrentHashMap.newKeySet();

    private final Map<String, SignIn> codes = Bounded.map();
    private final URI issuer;
    private final Set<String> clientIds;
    private final Directory directory;

    SignInEndpoint(URI issuer, Set<String> clientIds, Directory directory) {
        this.issuer = issuer;
        this.clientIds = clientIds;
        this.directory = directory;
    }

    void handle(Exchange exchange) throws IOException {
        Map<String, String> request = exchange.query();
        try {
            check(request);
            String person = exchange.form().get("user");
            if (person != null) {
                exchange.redirect(approve(request, person));
            } else if (exchange.form().containsKey("deny")) {
                exchange.redirect(back(request, "error", "access_denied"));
            } else {
                ChoicePage.ask(
                        exchange,
                        "Company sign-in",
                        "Sign in as:",
                        directory.enabled().stream().map(this::choice).toList());
            }
        } catch (IllegalArgumentException e) {
            ChoicePage.refuse(exchange, String.valueOf(e.getMessage()));
        }
    }

    URI approve(Map<String, String> request, String person) {
        check(request);
        if (!directory.enabled().contains(person)) {
            return back(request, "error", "access_denied");
        }
        String code = Secrets.random();
        codes.put(code, new SignIn(person, request, Instant.now()));
        return back(request, "code", code);
    }

    Optional<SignIn> redeem(Map<String, String> form) {
        return Optional.ofNullable(codes.remove(form.getOrDefault("code", "")))
                .filter(signIn -> Instant.now().isBefore(signIn.time().plus(CODE_VALIDITY)))
                .filter(signIn -> Secrets.redeems(form, signIn.request()));
    }

    private ChoicePage.Choice choice(String person) {
        JsonNode claims = directory.claims(person);
        String groups = claims.path("groups")
                .valueStream()
                .map(group -> ", " + group.asString(""))
                .collect(Collectors.joining());
        return new ChoicePage.Choice(person, Json.text(claims, "email") + groups);
    }

    private void check(Map<String, String> request) {
        require(clientIds.contains(request.getOrDefault("client_id", "")), "The client is unknown.");
        require(redirectUris.contains(request.getOrDefault("redirect_uri", "")), "The redirect URI is not registered.");
        require("code".equals(request.get("response_type")), "The response type must be code.");
        require(Secrets.hasChallenge(request), "A code challenge with method S256 is required.");
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }

    private URI back(Map<String, String> request, String name, String value) {
        return Forms.append(
                request.getOrDefault("redirect_uri", ""),
                Map.of(name, value, "state", request.getOrDefault("state", ""), "iss", issuer.toString()));
    }
}
