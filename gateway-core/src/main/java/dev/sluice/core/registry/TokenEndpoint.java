package dev.sluice.core.registry;

import java.net.URI;
import java.util.Optional;

/** Where a server's tokens come from, and who Sluice is there: nobody, if the id is empty. */
record TokenEndpoint(URI url, String clientId) {
    static Optional<TokenEndpoint> of(UpstreamAuth auth) {
        if (auth instanceof OAuthSettings oauth) {
            return Optional.of(
                    new TokenEndpoint(oauth.client().tokenUrl(), oauth.client().id()));
        }
        if (auth instanceof ClientCredentials credentials) {
            return Optional.of(of(credentials.request()));
        }
        return auth instanceof TokenExchange exchange ? Optional.of(of(exchange.request())) : Optional.empty();
    }

    private static TokenEndpoint of(TokenRequest request) {
        OAuthClient client = request.client();
        return new TokenEndpoint(request.url(), client == null ? "" : client.id());
    }
}
