package dev.sluice.auth.idp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import dev.sluice.auth.fixture.Provider;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SigningKeysTest extends JwtFixture {
    private final JWK next = Provider.generate(new ECKeyGenerator(Curve.P_256), JWSAlgorithm.ES256);
    private final Queue<Runnable> waiting = new ArrayDeque<>();

    @Test
    void aRotationIsAcceptedAtOnceAndEndsTheOldKey() {
        String old = provider.token("");
        assertAccepted(old);
        provider.publish(next);

        assertAccepted(provider.token("", next));
        assertRefused(old, "signature");
    }

    @Test
    void unknownKeysCauseOneFetchASecond() {
        assertAccepted(provider.token(""));
        for (int i = 0; i < 20; i++) {
            assertRefused(provider.token("", next), "signature");
        }
        assertThat(fetches()).isEqualTo(2);

        provider.publish(Provider.KEY, next);
        clock.advance(Duration.ofSeconds(1));
        assertAccepted(provider.token("", next));
    }

    @Test
    void aWithdrawnKeyStopsWorkingEvenForACachedToken() {
        String token = provider.token("");
        assertAccepted(token);
        provider.publish(next);
        clock.advance(Duration.ofMinutes(5));

        assertRefused(token, "signature");
    }

    @Test
    void keysOutliveAnOutageButNotForEver() {
        assertAccepted(provider.token(""));
        server.answer("/keys", 503, "<html>");
        clock.advance(Duration.ofHours(1));
        assertAccepted(provider.token(""));
        clock.advance(Duration.ofSeconds(10));
        assertAccepted(provider.token(""));
        assertThat(fetches()).isEqualTo(2);

        clock.advance(Duration.ofHours(5));
        assertUnchecked(provider.token(""));
    }

    @Test
    void aProviderThatHangsDoesNotHoldUpKnownKeys() {
        assertAccepted(provider.token(""));
        outboundWork = waiting::add;
        clock.advance(Duration.ofMinutes(5));

        assertAccepted(provider.token(""));
        assertThat(jwts.authenticate(provider.token(""))).isCompleted();
        assertThat(waiting).hasSize(1);
    }

    @Test
    void aProviderThatIsDownIsNoFaultOfTheTokenAndIsAskedOnceASecond() {
        server.answer("/keys", 500, "");
        assertUnchecked(provider.token(""));
        assertUnchecked(provider.token(""));
        assertThat(fetches()).isOne();

        provider.publish(Provider.KEY);
        clock.advance(Duration.ofSeconds(1));
        assertAccepted(provider.token(""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "<html>", "{}", "{'keys':[null]}", "{'keys':7}"})
    void whatIsNoKeySetIsAnOutage(String body) {
        server.answer("/keys", 200, body);
        assertUnchecked(provider.token(""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'issuer':'https://other.example','jwks_uri':'%s/keys'}",
                "{'issuer':'%s','jwks_uri':'http://keys.example/keys'}",
                "{'issuer':'%s'}",
                "<html>%s"
            })
    void keysAreNotFetchedOnTheWordOfABadDiscoveryDocument(String document) {
        server.answer(Provider.DISCOVERY, 200, document.formatted(server.url()));

        assertUnchecked(provider.token(""));
        assertThat(server.received("/keys")).isEmpty();
    }

    @Test
    void callersShareAFetchAndSeeAProviderRemovedDuringIt() {
        outboundWork = waiting::add;
        var first = jwts.authenticate(provider.token(""));
        var second = jwts.authenticate(provider.token(""));
        assertThat(waiting).hasSize(1);
        providers = new IdentityProviders(Map.of());
        waiting.remove().run();

        assertThatThrownBy(first::join).hasMessageContaining("issuer");
        assertThatThrownBy(second::join).hasMessageContaining("issuer");
    }
}
