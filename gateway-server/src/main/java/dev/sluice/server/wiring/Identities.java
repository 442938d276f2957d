package dev.sluice.server.wiring;

import dev.sluice.auth.bearer.BearerAuthenticator;
import dev.sluice.auth.browser.PageHandlers;
import dev.sluice.auth.client.Clients;
import dev.sluice.auth.client.Fetcher;
import dev.sluice.auth.client.MetadataDocuments;
import dev.sluice.auth.client.OAuthServerSettings;
import dev.sluice.auth.connect.ConnectRoutes;
import dev.sluice.auth.connect.Connections;
import dev.sluice.auth.connect.Consents;
import dev.sluice.auth.connect.Visitors;
import dev.sluice.auth.grant.ClientTokenAuthenticator;
import dev.sluice.auth.grant.TokenIssuer;
import dev.sluice.auth.idp.IdentityProviders;
import dev.sluice.auth.idp.JwtAuthenticator;
import dev.sluice.auth.idp.OidcClient;
import dev.sluice.auth.idp.ProviderUsers;
import dev.sluice.auth.idp.Rechecks;
import dev.sluice.auth.oauth.AuthorizeEndpoint;
import dev.sluice.auth.oauth.GrantCheck;
import dev.sluice.auth.oauth.OAuthRoutes;
import dev.sluice.auth.oauth.TokenEndpoint;
import dev.sluice.auth.session.Sessions;
import dev.sluice.auth.session.SignInSettings;
import dev.sluice.auth.signin.ProviderSignIn;
import dev.sluice.auth.signin.SignInRoutes;
import dev.sluice.auth.signin.SnowflakeSignIn;
import dev.sluice.auth.signin.Trips;
import dev.sluice.auth.token.AccessTokenAuthenticator;
import dev.sluice.auth.user.Standings;
import dev.sluice.core.change.Revisions;
import dev.sluice.core.http.Outbound;
import dev.sluice.core.http.Route;
import dev.sluice.core.pause.Pauses;
import dev.sluice.core.vault.Vault;
import dev.sluice.store.Store;
import dev.sluice.store.database.Database;
import dev.sluice.store.identity.SqlLoginStore;
import dev.sluice.store.identity.SqlProfileStore;
import dev.sluice.store.identity.SqlRenewalStore;
import dev.sluice.store.identity.SqlSessionStore;
import dev.sluice.store.oauth.SqlClientGrantStore;
import dev.sluice.store.oauth.SqlClientStore;
import java.net.InetAddress;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Stream;

/** The parts that know who a caller is. */
final class Identities {
    final BearerAuthenticator bearer;
    final Sessions sessions;
    final List<Route> routes;

    private final Installation installation;
    private final Store store;
    private final InstantSource clock;
    private final Standings standings;
    private final PageHandlers pages;
    private final Visitors visitors;
    private final Connections connections;
    private final Consents consents;

    Identities(
            Installation installation,
            Credentials credentials,
            Pauses pauses,
            Outbound outbound,
            Fetcher fetcher,
            Workers workers) {
        this.installation = installation;
        this.store = installation.store();
        this.clock = installation.clock();
        Database database = store.database();
        Revisions revisions = store.revisions();
        this.standings = new Standings(
                new SqlProfileStore(database),
                issuer -> providers().byIssuer().containsKey(issuer),
                revisions,
                clock,
                workers.store);
        this.bearer = new BearerAuthenticator(
                installation::registry,
                List.of(
                        standings.over(new AccessTokenAuthenticator(store.tokens(), revisions, clock, workers.store)),
                        standings.over(new ClientTokenAuthenticator(
                                new SqlClientGrantStore(database), this::oauthServer, revisions, clock, workers.store)),
                        new JwtAuthenticator(
                                this::providers,
                                store.users(),
                                standings,
                                outbound,
                                revisions,
                                clock,
                                workers.store,
                                workers.outbound)));
        this.sessions =
                new Sessions(new SqlSessionStore(database), standings, installation::registry, this::signIn, clock);
        this.pages = new PageHandlers(installation::registry, revisions);
        this.visitors = new Visitors(bearer, sessions, standings, installation.sealer(), clock);
        this.connections = new Connections(credentials.oauth, credentials.grants, pauses);
        this.consents =
                new Consents(installation.tickets(), visitors, connections, new SqlLoginStore(database), this::signIn);
        this.routes = Stream.concat(
                        browserRoutes(outbound, workers).stream(), oauthRoutes(credentials.vault, fetcher).stream())
                .toList();
    }

    private List<Route> browserRoutes(Outbound outbound, Workers workers) {
        Database database = store.database();
        OidcClient oidc = new OidcClient(this::providers, outbound, clock, workers.outbound);
        ProviderUsers users = new ProviderUsers(
                oidc,
                store.users(),
                new SqlProfileStore(database),
                new SqlRenewalStore(database),
                installation.sealer(),
                clock);
        new Rechecks(users, () -> signIn().recheckEvery(), workers.chores, workers.outbound).start();
        Trips trips = new Trips(sessions, installation.sealer(), clock);
        SnowflakeSignIn snowflake =
                new SnowflakeSignIn(trips, connections, new SqlLoginStore(database), standings, this::signIn);
        SignInRoutes signIn = new SignInRoutes(
                pages,
                sessions,
                People.of(installation).signInLinks(),
                store.users(),
                trips,
                new ProviderSignIn(trips, oidc, users, this::signIn),
                snowflake);
        ConnectRoutes connect = new ConnectRoutes(pages, visitors, sessions, consents, installation.connectLinks());
        return Stream.concat(signIn.routes().stream(), connect.routes(snowflake::finish).stream())
                .toList();
    }

    private List<Route> oauthRoutes(Vault vault, Fetcher fetcher) {
        Clients clients = new Clients(
                this::oauthServer,
                new SqlClientStore(store.database()),
                new MetadataDocuments(fetcher, InetAddress::getAllByName, clock),
                clock);
        TokenIssuer issuer = new TokenIssuer(
                new SqlClientGrantStore(store.database()),
                this::oauthServer,
                new GrantCheck(standings, bearer, installation::registry),
                clock);
        AuthorizeEndpoint authorize =
                new AuthorizeEndpoint(clients, issuer, sessions, visitors, connections, consents, vault);
        return new OAuthRoutes(pages, this::oauthServer, authorize, new TokenEndpoint(clients, issuer)).routes();
    }

    private IdentityProviders providers() {
        return installation.configuration().auth().providers();
    }

    private SignInSettings signIn() {
        return installation.configuration().auth().signIn();
    }

    private OAuthServerSettings oauthServer() {
        return installation.configuration().auth().oauthServer();
    }
}
