package dev.sluice.core.registry;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;

/** Where a server's tokens come from, and who Sluice is there: nobody, if the id is empty. A URL that is discovered is empty too. */
record TokenEndpoint(String url, String clientId) {
    static Optional<TokenEndpoint> of(UpstreamAuth auth) {
        if (auth instanceof OAuthSettings oauth) {
            return Optional.of(of(oauth.authority()));
        }
        if (auth instanceof ClientCredentials credentials) {
            return Optional.of(of(credentials.request()));
        }
        return auth instanceof TokenExchange exchange ? Optional.of(of(exchange.request())) : Optional.empty();
    }

    static TokenEndpoint of(Authority authority) {
        return authority instanceof Authority.Known known
                ? new TokenEndpoint(
                        known.client().tokenUrl().toString(), known.client().id())
                : new TokenEndpoint("", requireNonNullElse(((Authority.Discovered) authority).clientId(), ""));
    }

    private static TokenEndpoint of(TokenRequest request) {
        OAuthClient client = request.client();
        return new TokenEndpoint(request.url().toString(), client == null ? "" : client.id());
    }
}
