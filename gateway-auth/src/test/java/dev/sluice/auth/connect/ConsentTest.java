package dev.sluice.auth.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.auth.fixture.Configs;
import dev.sluice.core.crypto.Digests;
import dev.sluice.core.http.Response;
import dev.sluice.core.vault.GrantKey;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsentTest extends ConnectFixture {
    private final String token = token(ana.name());

    @Test
    void aBearerClientFinishesWithItsCookieAlone() {
        Response start = browser.get(CONNECT, token);
        assertThat(start.status()).isEqualTo(302);

        assertPage(browser.get(consent(start, "ANA")), 200, "ANA", "ANALYST", "Return to your client");
        assertThat(grants.stored).containsOnlyKeys(new GrantKey(ana.id(), "warehouse"));
        Map<String, String> exchange = upstream.received("/token").get(0).form();
        assertThat(exchange).containsEntry("code", "c+1").containsEntry("redirect_uri", GATEWAY + "/oauth/callback");
        assertThat(Digests.sha256(exchange.get("code_verifier")))
                .isEqualTo(asked(start).get("code_challenge"));
        assertThat(browser.jar("localhost")).isEmpty();
    }

    @Test
    void aForwardedConsentConnectsNobodyAndSpendsNothing() {
        String callback = consent(browser.get(CONNECT, token), "ANA");
        Browser other = new Browser(routes);
        other.get(CONNECT, token("bo@example.com"));
        assertNothingStored(other.get(callback), 400, "another browser");

        String ownTicket = other.jar("localhost").values().iterator().next();
        browser.jar("localhost").keySet().forEach(name -> other.jar("localhost").put(name, ownTicket));
        assertNothingStored(other.get(callback), 400, "expired");
        assertThat(upstream.received("/token")).isEmpty();

        assertPage(browser.get(callback), 200, "Connected");
    }

    @Test
    void aCallbackWorksOnce() {
        String callback = consent(browser.get(CONNECT, token), "ANA");
        Map<String, String> cookies = Map.copyOf(browser.jar("localhost"));
        browser.get(callback);
        browser.jar("localhost").putAll(cookies);

        assertPage(browser.get(callback), 400, "works once");
        assertThat(upstream.received("/token")).hasSize(1);
    }

    @Test
    void twoFlowsInOneBrowserBothFinish() {
        Response first = browser.get(CONNECT, token);
        Response second = browser.get(CONNECT, token("bo@example.com"));

        assertPage(browser.get(consent(first, "ANA")), 200, "ana@example.com");
        assertPage(browser.get(consent(second, "BO")), 200, "bo@example.com");
    }

    @Test
    void aFlowExpires() {
        String callback = consent(browser.get(CONNECT, token), "ANA");
        clock.advance(Duration.ofMinutes(10));

        assertNothingStored(browser.get(callback), 400, "expired");
    }

    @Test
    void anAnswerWithoutACodeStoresNothing() {
        assertNothingStored(browser.get(answer(browser.get(CONNECT, token), "error=access_denied")), 403, "denied");
        assertNothingStored(
                browser.get(answer(browser.get(CONNECT, token), "error=invalid_scope&code=c")), 400, "invalid_scope");
        assertNothingStored(browser.get(answer(browser.get(CONNECT, token), "code=")), 400, "no authorization code");
        assertNothingStored(browser.get(GATEWAY + "/oauth/callback"), 400, "Not started");
    }

    @Test
    void aFailedExchangeGivesCauseAndRemedy() {
        upstream.answer("/token", 400, "{'error':'invalid_client'}");

        assertNothingStored(
                browser.get(answer(browser.get(CONNECT, token), "code=xyz")), 502, "invalid_client", "network policy");
    }

    @Test
    void aLoginMustMatchWhereThatIsAsked() {
        reconfigure("'any'", "'local_part'");

        assertNothingStored(
                browser.get(consent(browser.get(CONNECT, token), "BO")), 403, "does not match ana@example.com");
        assertPage(browser.get(consent(browser.get(CONNECT, token), "ANA")), 200, "Connected");
    }

    @Test
    void aSharedLoginIsRefusedWithoutNamingItsHolder() {
        browser.get(consent(browser.get(CONNECT, token), "SHARED"));
        Response refusal = browser.get(consent(browser.get(CONNECT, token("bo@example.com")), "SHARED"));

        assertPage(refusal, 409, "already connected as SHARED");
        assertThat(Browser.text(refusal)).doesNotContain(ana.name());
        assertThat(grants.stored).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "ana@,eve@,403,No access",
        "/token,/elsewhere,409,has changed",
        "'warehouse'':','other'':',404,No such server"
    })
    void anEditDuringConsentHolds(String from, String to, int status, String words) {
        String callback = consent(browser.get(CONNECT, token), "ANA");
        reconfigure(from, to);

        assertNothingStored(browser.get(callback), status, words);
        assertThat(upstream.received("/token")).isEmpty();
        assertThat(upstream.received("/elsewhere")).isEmpty();
    }

    @Test
    void aRevocationDuringConsentHolds() {
        String callback = consent(browser.get(CONNECT, token), "ANA");
        revokeAll();

        assertNothingStored(browser.get(callback), 403, "no longer valid");
        assertPage(browser.get(CONNECT, token), 401, "revoked");
    }

    @Test
    void aBearerClientAtLoopbacksOtherNameIsBroughtBackToItsCookie() {
        String callback = consent(browser.get("http://127.0.0.1:8080/connect/warehouse", token), "ANA");
        String back = Browser.location(browser.get(callback));
        assertThat(back).startsWith("http://127.0.0.1:8080/oauth/callback?");

        assertNothingStored(new Browser(routes).get(back), 400, "another browser");
        assertPage(browser.get(back), 200, "Connected");
    }

    @Test
    void noOtherHostNameIsEverSentTheCode() {
        String callback = consent(browser.get("http://127.0.0.1:9999/connect/warehouse", token), "ANA");

        assertNothingStored(browser.get(callback), 400, GATEWAY);
    }

    @Test
    void cookiesOnHttpsAreSecureAndBoundToTheHost() {
        registry = Configs.registry("https://sluice.example", config());
        Response start = browser.get("https://sluice.example/connect/warehouse", token);

        assertThat(start.cookies())
                .singleElement()
                .matches(cookie -> cookie.secure() && cookie.name().startsWith("__Host-"));
        assertPage(browser.get(consent(start, "ANA")), 200, "Connected");
    }

    @Test
    void anUpstreamsWordsStayText() {
        assertPage(browser.get(consent(browser.get(CONNECT, token), "<b>ANA</b>")), 200, "&lt;b&gt;ANA");
        assertPage(browser.get(answer(browser.get(CONNECT, token), "error=%3Cb%3E")), 400, "&lt;b&gt;");
    }
}
