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
import dev.sluice.core.registry.TokenRequest;
import dev.sluice.core.vault.Issuer;
import dev.sluice.core.vault.Refresher;
import dev.sluice.core.vault.Tokens;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The authorization code grant with PKCE (RFC 6749 §4.1, RFC 7636), refreshing, and the grants that need no browser. Blocks. */
public final class UpstreamOAuth implements Refresher, Issuer {
    private final Outbound outbound;
    private final Registrations registrations;
    private final InstantSource clock;

    /** The token endpoints that took a secret in the form after refusing it in a header. */
    private final Set<URI> wantSecretInForm = ConcurrentHashMap.newKeySet();

    public record Consent(Tokens tokens, Login login) {}

    public UpstreamOAuth(Outbound outbound, Registrations registrations, InstantSource clock) {
        this.registrations = registrations;
        this.outbound = outbound;
        this.clock = clock;
    }

    /** May first have to discover where that is, and then fails with a {@link ProblemException} if it cannot. */
    public URI consentUrl(Server server, OAuthSettings oauth, URI callback, String state, Secret verifier) {
        Registration registration = registrations.find(server, oauth, callback);
        Form query = registration
                .naming(new Form())
                .with("response_type", "code")
                .with("client_id", registration.client().id())
                .with("redirect_uri", callback.toString())
                .with("state", state)
                .with("code_challenge", Digests.sha256(verifier.reveal()))
                .with("code_challenge_method", "S256");
        if (!registration.scopes().isEmpty()) {
            query.with("scope", String.join(" ", registration.scopes()));
        }
        return query.appendTo(registration.authorizeUrl());
    }

    /** RFC 9207. One upstream could send the user on to another's consent, and be handed the code that comes back. */
    public boolean isFromOwnIssuer(Server server, OAuthSettings oauth, @Nullable String named) {
        return registrations
                .known(server, oauth)
                .map(registration -> named == null
                        ? !registration.namesIssuer()
                        : registration.issuer() == null || registration.issuer().equals(named))
                .orElse(false);
    }

    /** Spends an authorization code. Any failure is a {@link ProblemException}. */
    public Consent exchange(Server server, OAuthSettings oauth, URI callback, Secret code, Secret verifier) {
        Form form = new Form()
                .with("grant_type", "authorization_code")
                .with("code", code.reveal())
                .with("redirect_uri", callback.toString())
                .with("code_verifier", verifier.reveal());
        TokenReply reply = send(server, registrations.find(server, oauth, callback), form, List.of(code, verifier));
        return new Consent(reply.tokens(), server.connector().login(reply.body()));
    }

    @Override
    public Optional<Tokens> refresh(Server server, OAuthSettings oauth, Secret refreshToken) {
        Form form = new Form().with("grant_type", "refresh_token").with("refresh_token", refreshToken.reveal());
        return registrations
                .known(server, oauth)
                .map(registration -> send(server, registration, form, List.of(refreshToken)))
                .filter(reply -> !reply.endsGrant())
                .map(TokenReply::tokens);
    }

    @Override
    public Issued issue(Server server, TokenRequest request, @Nullable Secret subjectToken) {
        Form form = new Form();
        request.fields().forEach(form::with);
        List<Secret> subject = Stream.ofNullable(subjectToken).toList();
        subject.forEach(token -> form.with("subject_token", token.reveal()));
        TokenReply reply = send(server, request.url(), request.client(), form, subject);
        Duration lifetime = request.bareTokenLifetime();
        Tokens tokens = lifetime == null ? reply.tokens() : reply.bareToken(lifetime);
        if (tokens.access().equals(subjectToken)) {
            throw reply.problem(
                    "gave back the caller's own token, which Sluice never passes on.", TokenReply.CHECK_URL);
        }
        // A reply that names no scope grants the one that was asked for (RFC 6749 §5.1).
        ObjectNode granted = Json.object().put("scope", request.fields().getOrDefault("scope", ""));
        if (reply.body() instanceof ObjectNode said) {
            granted.setAll(said);
        }
        return new Issued(tokens, server.connector().login(granted));
    }

    private TokenReply send(Server server, Registration registration, Form form, List<Secret> inForm) {
        TokenReply reply = send(
                server, registration.client().tokenUrl(), registration.client(), registration.naming(form), inForm);
        if (registration.dynamic() && reply.refusesClient()) {
            registrations.forget(server);
        }
        return reply;
    }

    /** A refused client has spent nothing, so it is safe to ask again. */
    private TokenReply send(Server server, URI url, @Nullable OAuthClient client, Form form, List<Secret> inForm) {
        if (client == null || client.secret() == null || client.authentication() != OAuthClient.Authentication.AUTO) {
            return post(server, url, client, form, inForm);
        }
        if (!wantSecretInForm.contains(url)) {
            TokenReply reply = post(server, url, client, form, inForm);
            if (!reply.refusesClient()) {
                return reply;
            }
        }
        TokenReply reply = post(
                server,
                url,
                new OAuthClient(url, client.id(), client.secret(), OAuthClient.Authentication.BODY),
                form,
                inForm);
        if (reply.refusesClient()) {
            wantSecretInForm.remove(url);
        } else {
            wantSecretInForm.add(url);
        }
        return reply;
    }

    private TokenReply post(Server server, URI url, @Nullable OAuthClient client, Form form, List<Secret> inForm) {
        List<Secret> secrets = new ArrayList<>(inForm);
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .header("Accept", "application/json");
        if (client != null) {
            secrets.addAll(authenticate(client, request, form));
        }

        Instant askedAt = clock.instant();
        try {
            var reply = outbound.send(request.POST(HttpRequest.BodyPublishers.ofString(form.text()))
                    .build());
            return new TokenReply(server, reply.statusCode(), reply.body(), askedAt, secrets);
        } catch (IOException e) {
            throw new ProblemException(Problem.upstream(
                    "The token endpoint of '%s' could not be reached: %s."
                            .formatted(server.name(), TokenReply.quote(String.valueOf(e.getMessage()), secrets)),
                    TokenReply.TRY_AGAIN));
        }
    }

    /** Returns the secrets that it added. */
    private static List<Secret> authenticate(OAuthClient client, HttpRequest.Builder request, Form form) {
        Secret secret = client.secret();
        if (secret == null) {
            form.with("client_id", client.id());
            return List.of();
        }
        if (client.authentication() == OAuthClient.Authentication.BODY) {
            form.with("client_id", client.id()).with("client_secret", secret.reveal());
            return List.of(secret);
        }
        Secret basic = basic(client, secret);
        request.header("Authorization", "Basic " + basic.reveal());
        return List.of(basic, secret);
    }

    private static Secret basic(OAuthClient client, Secret secret) {
        String pair = client.authentication() == OAuthClient.Authentication.BASIC_RAW
                ? client.id() + ":" + secret.reveal()
                : Form.encode(client.id()) + ":" + Form.encode(secret.reveal());
        return new Secret(Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    }
}
