package dev.sluice.auth.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.auth.idp.IdentityProviders;
import dev.sluice.auth.token.AccessTokens;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.http.Response;
import dev.sluice.core.identity.Scope;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignInTest extends ConnectFixture {
    private final String link = CONNECT + "?for=" + ana.id();

    @Test
    void aPastedTokenSignsTheBrowserInForAWhile() {
        Response page = browser.get(link);
        assertPage(page, 401, "Connect to warehouse");

        String next = Browser.location(browser.paste(link, page, " Bearer " + token(ana.name()) + "\n"));
        assertThat(GATEWAY + next).isEqualTo(link);
        assertPage(browser.get(consent(browser.get(link), "ANA")), 200, "ana@example.com");

        clock.advance(Duration.ofMinutes(15));
        assertPage(browser.get(link), 401, "Sign in");
    }

    @Test
    void aSessionEndsWithItsToken() {
        signIn(token(ana.name()));
        revokeAll();

        assertPage(browser.get(link), 401, "Sign in");
    }

    @Test
    void aJwtsSessionKeepsItsTeamsFitsACookieAndEndsWithItsProvider() {
        String others = IntStream.range(0, 199)
                .mapToObj(i -> "'" + new UUID(i, i) + "'")
                .collect(Collectors.joining(","));
        signIn(provider.token("'email':'kim@example.com','groups':['data',%s]".formatted(others)));

        assertThat(browser.jar("localhost").get("sluice_connect")).hasSizeLessThan(1000);
        assertPage(browser.get(consent(browser.get(CONNECT), "KIM")), 200, "kim@example.com");
        providers = new IdentityProviders(Map.of());
        assertPage(browser.get(CONNECT), 401, "Sign in");
    }

    @Test
    void anAlteredSessionIsNone() {
        signIn(token(ana.name()));
        browser.jar("localhost").compute("sluice_connect", (name, value) -> value.substring(4));

        assertPage(browser.get(link), 401, "Sign in");
    }

    @Test
    void aFormFromElsewhereSignsNobodyIn() {
        String token = token(ana.name());
        Response foreign = new Browser(routes).get(link);
        assertPage(browser.paste(link, foreign, token), 403, "another site");
        assertPage(browser.paste(link, foreign, token), 403, "another site");
        browser.headers.put("Sec-Fetch-Site", "same-site");
        assertPage(browser.paste(link, browser.get(link), token), 403, "another site");

        assertThat(browser.jar("localhost")).containsOnlyKeys("sluice_csrf");
    }

    @Test
    void somebodyElsesLinkIsRefusedWithoutSayingWhose() {
        signIn(token("bo@example.com"));
        Response refusal = browser.get(link);

        assertPage(refusal, 403, "for somebody else", "bo@example.com");
        assertThat(Browser.text(refusal)).doesNotContain(ana.name());
        browser.paste(link, refusal, token(ana.name()));
        assertPage(browser.get(consent(browser.get(link), "ANA")), 200, ana.name());
    }

    @ParameterizedTest
    @CsvSource({
        "ana@example.com,MCP,warehouse,302",
        "max@example.com,MCP,warehouse,302",
        "pat@example.com,MCP,warehouse,302",
        "gwen@example.com,MCP,warehouse,403",
        "eve@example.com,MCP,warehouse,403",
        "account:nightly,MCP,warehouse,403",
        "ana@example.com,API,warehouse,403",
        "ana@example.com,MCP,open,400",
        "ana@example.com,MCP,missing,404",
        "ana@example.com,MCP,a%20%22b,404"
    })
    void onlyUsersManagersAndAdminsStartAConsent(String name, Scope scope, String server, int status) {
        assertThat(browser.get(GATEWAY + "/connect/" + server, token(name, scope))
                        .status())
                .isEqualTo(status);
    }

    @Test
    void aBadTokenIsExplainedAndNotRepeated() {
        String token = AccessTokens.PREFIX + Randoms.secret();
        Response page = browser.paste(link, browser.get(link), token);

        assertPage(page, 401, "unknown");
        assertThat(Browser.text(page)).doesNotContain(token);
    }

    @Test
    void aProviderThatIsDownIsNoFaultOfTheVisitor() {
        upstream.answer("/keys", 500, "");

        assertPage(browser.get(CONNECT, provider.token("")), 503, "cannot be fetched");
    }

    @Test
    void aOneUseLinkSignsInOneBrowser() {
        String invitation = invitation();

        assertPage(browser.get(consent(browser.get(invitation), "ANA")), 200, ana.name());
        assertPage(new Browser(routes).get(invitation), 401, "spent");
        assertThat(browser.get(invitation).status()).isEqualTo(302);
    }

    @Test
    void aOneUseLinkExpires() {
        String invitation = invitation();
        clock.advance(Duration.ofMinutes(5));

        assertPage(browser.get(invitation), 401, "spent");
    }

    @Test
    void aBrowserAtAnotherHostNameIsMovedOnceBeforeAnythingIsSpent() {
        browser.headers.put("Accept", "text/html,*/*");
        String moved = Browser.location(browser.get(invitation().replace("localhost", "127.0.0.1")));

        assertThat(moved).startsWith(link);
        assertPage(browser.get(consent(browser.get(moved), "ANA")), 200, ana.name());
        assertThat(browser.get(moved.replace("localhost", "behind-a-proxy")).status())
                .isEqualTo(401);
    }

    @Test
    void theStylesheetIsServed() {
        assertPage(browser.get(GATEWAY + "/assets/auth.css"), 200, "prefers-color-scheme: dark");
    }

    private String invitation() {
        return links.oneUse(ana, registry.server("warehouse").orElseThrow(), Duration.ofMinutes(5))
                .toString();
    }

    private void signIn(String token) {
        assertThat(browser.paste(CONNECT, browser.get(CONNECT), token).status()).isEqualTo(303);
    }
}
