package dev.sluice.auth.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.config.Secret;
import dev.sluice.core.connector.Login;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.json.Json;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.OAuthClient;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.Refresher;
import dev.sluice.core.vault.Tokens;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** The authorization code grant with PKCE (RFC 6749 §4.1, RFC 7636), and refreshing. Blocks. */
public final class UpstreamOAuth implements Refresher {
    private final Outbound outbound;
    private final InstantSource clock;

    public record Consent(Tokens tokens, Login login) {}

    public UpstreamOAuth(Outbound outbound, InstantSource clock) {
        this.outbound = outbound;
        this.clock = clock;
    }

    public URI consentUrl(OAuthSettings oauth, URI callback, String state, Secret verifier) {
        Form query = new Form()
                .with("response_type", "code")
                .with("client_id", oauth.client().id())
                .with("redirect_uri", callback.toString())
                .with("state", state)
                .with("code_challenge", Digests.sha256(verifier.reveal()))
                .with("code_challenge_method", "S256");
        if (!oauth.scopes().isEmpty()) {
            query.with("scope", String.join(" ", oauth.scopes()));
        }
        return query.appendTo(oauth.authorizeUrl());
    }

    /** Spends an authorization code. Any failure is a {@link ProblemException}. */
    public Consent exchange(Server server, OAuthSettings oauth, URI callback, Secret code, Secret verifier) {
        Form form = new Form()
                .with("grant_type", "authorization_code")
                .with("code", code.reveal())
                .with("redirect_uri", callback.toString())
                .with("code_verifier", verifier.reveal());
        TokenReply reply = send(server, oauth.client(), form, List.of(code, verifier));
        return new Consent(reply.tokens(), server.connector().login(reply.body()));
    }

    @Override
    public Optional<Tokens> refresh(Server server, OAuthSettings oauth, Secret refreshToken) {
        Form form = new Form().with("grant_type", "refresh_token").with("refresh_token", refreshToken.reveal());
        TokenReply reply = send(server, oauth.client(), form, List.of(refreshToken));
        return reply.endsGrant() ? Optional.empty() : Optional.of(reply.tokens());
    }

    private TokenReply send(Server server, OAuthClient client, Form form, List<Secret> inForm) {
        List<Secret> secrets = new ArrayList<>(inForm);
        HttpRequest.Builder request = HttpRequest.newBuilder(client.tokenUrl())
                .header("Content-Type", "application/x-www-form-urlencoded")
                .header("Accept", "application/json");
        Secret secret = client.secret();
        if (secret == null) {
            form.with("client_id", client.id());
        } else if (client.authentication() == OAuthClient.Authentication.BODY) {
            form.with("client_id", client.id()).with("client_secret", secret.reveal());
            secrets.add(secret);
        } else {
            Secret basic = basic(client, secret);
            request.header("Authorization", "Basic " + basic.reveal());
            secrets.addAll(List.of(basic, secret));
        }
        Instant askedAt = clock.instant();
        try {
            var reply = outbound.send(request.POST(HttpRequest.BodyPublishers.ofString(form.text()))
                    .build());
            return new TokenReply(server, reply.statusCode(), Json.readOrMissing(reply.body()), askedAt, secrets);
        } catch (IOException e) {
            throw new ProblemException(Problem.upstream(
                    "The token endpoint of '%s' could not be reached: %s."
                            .formatted(server.name(), TokenReply.quote(String.valueOf(e.getMessage()), secrets)),
                    TokenReply.TRY_AGAIN));
        }
    }

    private static Secret basic(OAuthClient client, Secret secret) {
        String pair = client.authentication() == OAuthClient.Authentication.BASIC_RAW
                ? client.id() + ":" + secret.reveal()
                : Form.encode(client.id()) + ":" + Form.encode(secret.reveal());
        return new Secret(Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    }
}
