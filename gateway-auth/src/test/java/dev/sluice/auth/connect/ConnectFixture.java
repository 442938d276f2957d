package dev.sluice.auth.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.auth.bearer.BearerAuthenticator;
import dev.sluice.auth.browser.PageHandlers;
import dev.sluice.auth.fixture.Configs;
import dev.sluice.auth.fixture.Loopback;
import dev.sluice.auth.fixture.ManualClock;
import dev.sluice.auth.fixture.ManualRevisions;
import dev.sluice.auth.fixture.MemoryProfiles;
import dev.sluice.auth.fixture.MemoryTokens;
import dev.sluice.auth.fixture.MemoryUsers;
import dev.sluice.auth.fixture.Provider;
import dev.sluice.auth.idp.IdentityProviders;
import dev.sluice.auth.idp.JwtAuthenticator;
import dev.sluice.auth.session.SessionStore;
import dev.sluice.auth.session.Sessions;
import dev.sluice.auth.session.SignInSettings;
import dev.sluice.auth.ticket.Tickets;
import dev.sluice.auth.token.AccessTokenAuthenticator;
import dev.sluice.auth.token.AccessTokens;
import dev.sluice.auth.upstream.Registrations;
import dev.sluice.auth.upstream.UpstreamOAuth;
import dev.sluice.auth.user.LoginStore;
import dev.sluice.auth.user.Standings;
import dev.sluice.core.crypto.Randoms;
import dev.sluice.core.crypto.Sealer;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.http.Response;
import dev.sluice.core.http.Route;
import dev.sluice.core.identity.Scope;
import dev.sluice.core.identity.User;
import dev.sluice.core.pause.PauseStore;
import dev.sluice.core.pause.Pauses;
import dev.sluice.core.registry.Registry;
import dev.sluice.core.vault.Grants;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.extension.RegisterExtension;

abstract class ConnectFixture {
    static final String GATEWAY = "http://localhost:8080";
    static final String CONNECT = GATEWAY + "/connect/warehouse";

    @RegisterExtension
    final Loopback upstream = new Loopback();

    final ManualClock clock = new ManualClock();
    final ManualRevisions revisions = new ManualRevisions();
    final MemoryUsers users = new MemoryUsers();
    final MemoryGrants grants = new MemoryGrants();
    final Provider provider = new Provider(upstream, clock);
    final User ana = users.named("ana@example.com");
    IdentityProviders providers = provider.configured("");
    Registry registry = Configs.registry(GATEWAY, config());

    private final MemoryTokens tokenStore = new MemoryTokens(revisions);
    private final AccessTokens tokens = new AccessTokens(tokenStore, clock);
    private final Sealer sealer = new Sealer(Randoms.bytes(Sealer.KEY_BYTES));
    private final Tickets tickets = new Tickets(new MemoryTickets(), sealer, clock);

    final ConnectLinks links = new ConnectLinks(() -> registry, tickets);
    final List<Route> routes = routes();
    final Browser browser = new Browser(routes);

    String config() {
        return """
                {'admins':['pat@example.com'],'accounts':['nightly'],'teams':{'analysts':{'idp_groups':['data']}},
                 'servers':{
                  'open':{'url':'%1$s/mcp','access':{'users':['ana@example.com']}},
                  'warehouse':{'kind':'warehouse','url':'%1$s/mcp',
                   'auth':{'type':'oauth','client_id':'sluice','user_match':'any','authorize_url':'%1$s/authorize','token_url':'%1$s/token'},
                   'access':{'users':['ana@example.com','bo@example.com','account:nightly','team:analysts'],
                    'managers':['max@example.com'],'approvers':['gwen@example.com']}}}}
                """.formatted(upstream.url());
    }

    void reconfigure(String from, String to) {
        registry = Configs.registry(GATEWAY, config().replace(from, to));
    }

    String token(String name) {
        return token(name, Scope.MCP);
    }

    String token(String name, Scope scope) {
        return tokens.create(users.named(name), "test", scope).secret().reveal();
    }

    void revokeAll() {
        tokens.list(null).forEach(token -> tokens.revoke(token.id()));
    }

    /** Where the upstream sends the browser once that login has consented. */
    String consent(Response start, String login) {
        upstream.answer("/token", 200, "{'access_token':'a','refresh_token':'r','username':'%s'}".formatted(login));
        return answer(start, "code=c%2B1");
    }

    String answer(Response start, String parameters) {
        assertThat(Browser.location(start)).startsWith(upstream.url() + "/authorize?");
        return asked(start).get("redirect_uri") + "?state=" + asked(start).get("state") + "&" + parameters;
    }

    static Map<String, String> asked(Response start) {
        return Loopback.decode(URI.create(Browser.location(start)).getRawQuery());
    }

    static void assertPage(Response response, int status, String... words) {
        assertThat(Browser.text(response)).contains(words);
        assertThat(response.status()).isEqualTo(status);
    }

    void assertNothingStored(Response response, int status, String... words) {
        assertPage(response, status, words);
        assertThat(grants.stored).isEmpty();
    }

    private List<Route> routes() {
        Outbound outbound = upstream.outbound();
        Executor inline = Runnable::run;
        UpstreamOAuth oauth = new UpstreamOAuth(outbound, new Registrations(null, null, null), clock);
        Standings standings = new Standings(new MemoryProfiles(users), any -> true, revisions, clock, inline);
        BearerAuthenticator bearer = new BearerAuthenticator(
                () -> registry,
                List.of(
                        new AccessTokenAuthenticator(tokenStore, revisions, clock, inline),
                        new JwtAuthenticator(
                                () -> providers, users, standings, outbound, revisions, clock, inline, inline)));
        SignInSettings byTokenOnly = new SignInSettings(List.of(), List.of(), null, Duration.ofHours(1), false);
        Sessions sessions =
                new Sessions(unused(SessionStore.class), standings, () -> registry, () -> byTokenOnly, clock);
        Visitors visitors = new Visitors(bearer, sessions, standings, sealer, clock);
        PauseStore nothingPaused = (PauseStore) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {PauseStore.class},
                (proxy, method, arguments) -> List.of());
        Connections connections = new Connections(
                oauth, new Grants(grants, oauth, sealer, clock), new Pauses(nothingPaused, revisions, inline));
        Consents consents = new Consents(tickets, visitors, connections, unused(LoginStore.class), () -> byTokenOnly);
        return new ConnectRoutes(new PageHandlers(() -> registry, revisions), visitors, sessions, consents, links)
                .routes((request, current) -> Optional.empty());
    }

    /** A store that connecting with a token must never touch. */
    private static <T> T unused(Class<T> store) {
        return store.cast(
                Proxy.newProxyInstance(store.getClassLoader(), new Class<?>[] {store}, (proxy, method, arguments) -> {
                    throw new AssertionError(method);
                }));
    }
}
