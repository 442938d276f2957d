package dev.sluice.auth.idp;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.auth.upstream.Form;
import dev.sluice.core.async.Futures;
import dev.sluice.core.config.Secret;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.identity.AuthenticationException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Sluice as a provider's client (OpenID Connect Core §3.1 and §12). Blocks. An {@link IOException} is the provider's
 * fault, and an {@link AuthenticationException} says why its word is not accepted.
 */
public final class OidcClient {
    private final Cache<IdentityProvider, OidcEndpoints> endpoints =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(5)).build();
    private final Supplier<IdentityProviders> providers;
    private final ProviderKeys keys;
    private final Outbound outbound;
    private final InstantSource clock;

    /** What one sign-in sends to the provider and must meet again in its answer. */
    public record Attempt(URI callback, String state, Secret verifier) {
        String nonce() {
            return Digests.sha256("nonce " + verifier.reveal());
        }
    }

    /** @param renewal null if the provider gave no refresh token */
    record Answer(Identity identity, @Nullable Renewal renewal) {}

    /** All that it takes to ask about a user again. */
    record Renewal(String issuer, String clientId, String sub, Secret refreshToken) {}

    public OidcClient(
            Supplier<IdentityProviders> providers, Outbound outbound, InstantSource clock, Executor outboundWork) {
        this.providers = providers;
        this.keys = new ProviderKeys(providers, outbound, clock, outboundWork);
        this.outbound = outbound;
        this.clock = clock;
    }

    public URI signInUrl(IdentityProvider provider, Attempt attempt) throws IOException {
        OidcEndpoints at = endpoints(provider);
        return new Form()
                .with("response_type", "code")
                .with("client_id", at.client().id())
                .with("redirect_uri", attempt.callback().toString())
                .with("scope", at.scope())
                .with("state", attempt.state())
                .with("nonce", attempt.nonce())
                .with("code_challenge", Digests.sha256(attempt.verifier().reveal()))
                .with("code_challenge_method", "S256")
                .appendTo(at.authorize());
    }

    Answer exchange(IdentityProvider provider, Attempt attempt, Secret code) throws IOException {
        OidcEndpoints at = endpoints(provider);
        JsonNode reply = at.tokens(Map.of(
                "grant_type", "authorization_code",
                "code", code.reveal(),
                "redirect_uri", attempt.callback().toString(),
                "code_verifier", attempt.verifier().reveal()));
        Map<String, Object> idToken = idToken(provider, at, reply);
        if (!attempt.nonce().equals(idToken.get("nonce")) || !(idToken.get("sub") instanceof String sub)) {
            throw new AuthenticationException("The identity provider sent no ID token for this sign-in.");
        }
        return new Answer(
                Identity.of(claims(at, reply, idToken, sub), provider),
                refreshToken(reply)
                        .map(token -> new Renewal(provider.issuer(), at.client().id(), sub, token))
                        .orElse(null));
    }

    /** The provider that gave it, unless that entry has gone or has another client now. */
    Optional<IdentityProvider> providerOf(Renewal renewal) {
        return Optional.ofNullable(providers.get().byIssuer().get(renewal.issuer()))
                .filter(provider ->
                        provider.client() != null && provider.client().id().equals(renewal.clientId()));
    }

    /** @param rotated is given a new refresh token before anything else can fail, since the old one may be spent */
    Set<String> groups(IdentityProvider provider, Renewal renewal, Consumer<Renewal> rotated) throws IOException {
        OidcEndpoints at = endpoints(provider);
        JsonNode reply = at.tokens(Map.of(
                "grant_type",
                "refresh_token",
                "refresh_token",
                renewal.refreshToken().reveal()));
        refreshToken(reply)
                .ifPresent(token ->
                        rotated.accept(new Renewal(renewal.issuer(), renewal.clientId(), renewal.sub(), token)));
        return Identity.groups(claims(at, reply, idToken(provider, at, reply), renewal.sub()), provider.groupsClaim());
    }

    private Map<String, Object> idToken(IdentityProvider provider, OidcEndpoints at, JsonNode reply) {
        if (!reply.path("id_token").isString()) {
            return Map.of();
        }
        Jwt jwt = Jwt.parse(reply.path("id_token").stringValue());
        jwt.checkIssuedTo(provider.issuer(), at.client().id());
        var unused = jwt.checkLifetime(clock.instant());
        jwt.checkSignature(Futures.await(keys.of(provider).forKey(jwt.keyId())));
        return jwt.claims().getClaims();
    }

    /** Okta, for one, leaves claims out of the ID token and gives them at userinfo. */
    private static Map<String, Object> claims(OidcEndpoints at, JsonNode reply, Map<String, Object> idToken, String sub)
            throws IOException {
        List<Map<String, Object>> sources = Stream.of(
                        at.userInfo(reply.path("access_token").stringValue()), idToken)
                .filter(source -> !source.isEmpty())
                .toList();
        if (sources.isEmpty() || !sources.stream().allMatch(source -> sub.equals(source.get("sub")))) {
            throw new AuthenticationException("The identity provider's answer is not about the user who signed in.");
        }
        Map<String, Object> claims = new HashMap<>();
        sources.forEach(claims::putAll);
        return claims;
    }

    private static Optional<Secret> refreshToken(JsonNode reply) {
        return reply.path("refresh_token")
                .stringValueOpt()
                .filter(token -> !token.isEmpty())
                .map(Secret::new);
    }

    private OidcEndpoints endpoints(IdentityProvider provider) throws IOException {
        OidcEndpoints known = endpoints.getIfPresent(provider);
        if (known == null) {
            known = new Discovery(provider, outbound).endpoints();
            endpoints.put(provider, known);
        }
        return known;
    }
}
