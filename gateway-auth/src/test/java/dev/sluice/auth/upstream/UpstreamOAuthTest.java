package dev.sluice.auth.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.auth.fixture.Configs;
import dev.sluice.auth.fixture.Loopback;
import dev.sluice.auth.fixture.ManualClock;
import dev.sluice.core.config.Secret;
import dev.sluice.core.problem.Problem;
import dev.sluice.core.problem.ProblemException;
import dev.sluice.core.registry.OAuthSettings;
import dev.sluice.core.registry.Server;
import dev.sluice.core.vault.Tokens;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpstreamOAuthTest {
    private static final Secret REFRESH = new Secret("ver:2-hint:a+b/c==");

    @RegisterExtension
    final Loopback endpoint = new Loopback();

    private final ManualClock clock = new ManualClock();
    private UpstreamOAuth upstream = new UpstreamOAuth(endpoint.outbound(), new Registrations(null, null, null), clock);
    private Server server = server(",'client_secret':'s+e/c='");

    @ParameterizedTest
    @CsvSource({"basic,i%2Bd%3D:s%2Be%2Fc%3D", "basic_raw,i+d=:s+e/c="})
    void basicAuthenticationKeepsTheClientOutOfTheForm(String style, String pair) {
        server = server(",'client_secret':'s+e/c=','client_auth':'%s'".formatted(style));
        refresh(200, "{'access_token':'a'}");

        assertThat(sent().authorization())
                .isEqualTo("Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
        assertThat(sent().form()).isEqualTo(Map.of("grant_type", "refresh_token", "refresh_token", REFRESH.reveal()));
    }

    @Test
    void theClientCanGoInTheForm() {
        server = server(",'client_secret':'s+e/c=','client_auth':'body'");
        refresh(200, "{'access_token':'a'}");

        assertThat(sent().authorization()).isNull();
        assertThat(sent().form()).containsEntry("client_id", "i+d=").containsEntry("client_secret", "s+e/c=");
    }

    @Test
    void aPublicClientSendsOnlyItsId() {
        server = server("");
        refresh(200, "{'access_token':'a'}");

        assertThat(sent().authorization()).isNull();
        assertThat(sent().form()).containsOnlyKeys("grant_type", "refresh_token", "client_id");
    }

    @Test
    void theConsentUrlKeepsItsQueryAndCarriesTheChallengeOfRfc7636() {
        URI url = upstream.consentUrl(
                null,
                oauth(),
                URI.create("https://sluice.example/cb"),
                "s",
                new Secret("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"));

        assertThat(Loopback.decode(url.getRawQuery()))
                .containsEntry("tenant", "7")
                .containsEntry("client_id", "i+d=")
                .containsEntry("scope", "refresh_token session:role:R")
                .containsEntry("code_challenge", "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM")
                .containsEntry("code_challenge_method", "S256");
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {"600,600", "'600',600", "599.9,599", "null,", "0,", "-1,", "'soon',", "{},", "1e30,"})
    void aLifetimeIsUsedOnlyIfItMakesSense(String written, Long seconds) {
        Instant now = clock.instant();

        assertThat(refresh(200, "{'access_token':'a+/=','refresh_token':'r','expires_in':%s}".formatted(written)))
                .contains(new Tokens(
                        new Secret("a+/="), new Secret("r"), now, seconds == null ? null : now.plusSeconds(seconds)));
    }

    @Test
    void invalidGrantEndsTheGrant() {
        assertThat(refresh(400, "{'data':null,'message':'Expired.','success':false,'error':'invalid_grant'}"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            503 | {'error':'invalid_grant'}                         | Try again shortly
            502 | <html>Bad gateway</html>                          | HTTP 502 with something that is not JSON
            200 | <html>Sign in</html>                              | token_url
            200 | {}                                                | no token
            400 | {'access_token':'a'}                              | no token
            200 | {'error':'bad_code','error_description':'No'}     | (bad_code: No)
            400 | {'error':'invalid_client','message':'Not valid'}  | (invalid_client: Not valid). Check the network policy.
            200 | {'access_token':'a\\r\\nX: y'}                    | cannot be sent in a header
            400 | {'error':'x','message':'ver:2-hint:a+b/c== s+e/c= s%2Be%2Fc%3D s e/c='} | (x: [secret] [secret] [secret] [secret])
            """)
    void everyOtherFailureIsAProblemThatMayPass(int status, String body, String explanation) {
        assertThatThrownBy(() -> refresh(status, body))
                .hasMessageContaining(explanation)
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        e -> assertThat(e.problem().reason()).isEqualTo(Problem.Reason.UPSTREAM));
    }

    @Test
    void aNetworkFailureIsNamed() {
        upstream = new UpstreamOAuth(
                request -> {
                    throw new IOException("connection refused");
                },
                new Registrations(null, null, null),
                clock);

        assertThatThrownBy(() -> refresh(200, ""))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining("could not be reached: connection refused.");
    }

    private Optional<Tokens> refresh(int status, String body) {
        endpoint.answer("/token", status, body);
        return upstream.refresh(server, oauth(), REFRESH);
    }

    private Loopback.Received sent() {
        return endpoint.received("/token").get(0);
    }

    private OAuthSettings oauth() {
        return (OAuthSettings) server.auth();
    }

    private Server server(String settings) {
        return Configs.registry("http://localhost", """
                {'servers':{'w':{'kind':'warehouse','url':'%1$s/mcp','auth':{'type':'oauth','client_id':'i+d=',
                 'scopes':'refresh_token session:role:R','authorize_url':'%1$s/authorize?tenant=7','token_url':'%1$s/token'%2$s}}}}
                """.formatted(endpoint.url(), settings))
                .server("w")
                .orElseThrow();
    }
}
