package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.ChoicePage;
import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Forms;
import dev.sluice.sandbox.http.Secrets;
import dev.sluice.sandbox.warehouse.Role;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** {@code /oauth/authorize}: checks the request, and lets whoever is at the browser pick a user. */
final class ConsentEndpoint {
    private static final Map<String, String> REDIRECTED_ERRORS =
            Map.of("390304", "unsupported_response_type", "390308", "invalid_scope", "390311", "invalid_request");

    final Set<String> redirectUris = ConcurrentHashMap.newKeySet();

    private final String clientId;
    private final Users users;
    private final AccountRules rules;
    private final Grants grants;
    private final Set<Quirk> quirks;

    ConsentEndpoint(String clientId, Users users, AccountRules rules, Grants grants, Set<Quirk> quirks) {
        this.rules = rules;
        this.clientId = clientId;
        this.users = users;
        this.grants = grants;
        this.quirks = quirks;
    }

    void handle(Exchange exchange) throws IOException {
        Map<String, String> request = exchange.query();
        try {
            Scope scope = check(request);
            String user = exchange.form().get("user");
            if (user != null) {
                exchange.redirect(approve(request, user));
            } else if (exchange.form().containsKey("deny")) {
                exchange.redirect(back(request, Map.of("error", "access_denied")));
            } else {
                ChoicePage.ask(
                        exchange,
                        "Snowflake sandbox",
                        "The application at %s asks to query this account for you. Allow it as:"
                                .formatted(request.get("redirect_uri")),
                        choices(request, scope));
            }
        } catch (Refusal refusal) {
            String error = REDIRECTED_ERRORS.get(refusal.code);
            if (error != null && quirks.contains(Quirk.AUTHORIZE_ERRORS_REDIRECT)) {
                exchange.redirect(back(request, Map.of("error", error)));
            } else {
                ChoicePage.refuse(exchange, refusal.code + ": " + refusal.getMessage());
            }
        }
    }

    URI approve(Map<String, String> request, String user) {
        Scope scope = check(request);
        Caller caller = callerFor(request, user, scope)
                .orElseThrow(() -> Scope.invalid("the user does not hold role " + scope.role()));
        return back(request, Map.of("code", grants.issueCode(caller, scope, request), "scope", scope.granted(caller)));
    }

    private List<ChoicePage.Choice> choices(Map<String, String> request, Scope scope) {
        return users.names().stream()
                .flatMap(user -> callerFor(request, user, scope).stream())
                .map(caller -> new ChoicePage.Choice(
                        caller.user(),
                        caller.user().toLowerCase(Locale.ROOT) + "@example.com, role " + caller.roleName()))
                .toList();
    }

    private Optional<Caller> callerFor(Map<String, String> request, String user, Scope scope) {
        if (rules.apply) {
            return rules.consenting(request.getOrDefault("client_id", ""), user, scope);
        }
        String role = scope.role().isEmpty() ? users.caller(user).role().name() : scope.role();
        return users.caller(user, role).map(caller -> new Caller(caller.user(), caller.role(), scope.anyRole()));
    }

    /** The client and its redirect URI come first: no later error may be sent to an unchecked address. */
    private Scope check(Map<String, String> request) {
        String state = request.getOrDefault("state", "");
        String client = request.getOrDefault("client_id", "");
        String redirect = request.getOrDefault("redirect_uri", "").split("\\?", 2)[0];
        require(
                rules.apply ? rules.integration(client).isPresent() : clientId.equals(client),
                "390306",
                "The client id is invalid.");
        require(
                rules.apply ? rules.redirects(client, redirect) : redirectUris.contains(redirect),
                "390307",
                "The redirect URI is not registered.");
        require("code".equals(request.get("response_type")), "390304", "The response type must be code.");
        require(state.matches("\\p{ASCII}{0,2048}"), "390305", "The state must be at most 2048 ASCII characters.");
        require(Secrets.hasChallenge(request), "390311", "A code challenge with method S256 is required.");
        return Scope.parse(
                request.getOrDefault("scope", ""),
                role -> rules.apply || Role.named(role).isPresent());
    }

    private static void require(boolean condition, String code, String message) {
        if (!condition) {
            throw new Refusal(400, code, message);
        }
    }

    private static URI back(Map<String, String> request, Map<String, String> answer) {
        var fields = new HashMap<>(answer);
        fields.put("state", request.getOrDefault("state", ""));
        return Forms.append(request.getOrDefault("redirect_uri", ""), fields);
    }
}
