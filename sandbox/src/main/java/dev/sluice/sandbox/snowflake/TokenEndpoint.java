package dev.sluice.sandbox.snowflake;

import dev.sluice.sandbox.http.ClientCredentials;
import dev.sluice.sandbox.http.Exchange;
import dev.sluice.sandbox.http.Faults;
import dev.sluice.sandbox.http.Forms;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** {@code /oauth/token-request}: the code exchange and the refresh. */
final class TokenEndpoint {
    final Faults<TokenFault> faults = new Faults<>();
    volatile Runnable beforeReply = () -> {};

    private final Predicate<ClientCredentials> isClient;
    private final Grants grants;
    private final Journal journal;
    private final Set<Quirk> quirks;

    TokenEndpoint(Predicate<ClientCredentials> isClient, Grants grants, Journal journal, Set<Quirk> quirks) {
        this.isClient = isClient;
        this.grants = grants;
        this.journal = journal;
        this.quirks = quirks;
    }

    void handle(Exchange exchange) throws IOException {
        Map<String, String> form = exchange.form();
        String grantType = form.getOrDefault("grant_type", "");
        if (grantType.equals("refresh_token")) {
            journal.countRefresh();
        }
        TokenFault fault = check(exchange, form, grantType);
        if (fault != null) {
            fault.send(exchange);
            return;
        }
        ObjectNode reply = grantType.equals("refresh_token")
                ? grants.refresh(form.getOrDefault("refresh_token", ""))
                : grants.exchange(form);
        beforeReply.run();
        if (reply == null) {
            TokenFault.INVALID_GRANT.send(exchange);
        } else {
            exchange.replyHeader("Cache-Control", "no-store").send(200, reply);
        }
    }

    private @Nullable TokenFault check(Exchange exchange, Map<String, String> form, String grantType) {
        TokenFault staged = faults.next();
        if (staged != null) {
            return staged;
        }
        if (grantType.isEmpty()
                || (form.containsKey("client_id")
                        && !exchange.authorization("Basic").isEmpty())) {
            return TokenFault.INVALID_REQUEST;
        }
        UnaryOperator<String> decode = quirks.contains(Quirk.RAW_BASIC) ? UnaryOperator.identity() : Forms::decode;
        if (!isClient.test(ClientCredentials.of(exchange, decode))) {
            return TokenFault.INVALID_CLIENT;
        }
        return Set.of("authorization_code", "refresh_token").contains(grantType)
                ? null
                : TokenFault.UNSUPPORTED_GRANT_TYPE;
    }
}
