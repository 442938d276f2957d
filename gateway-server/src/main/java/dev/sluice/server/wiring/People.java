package dev.sluice.server.wiring;

import dev.sluice.auth.grant.SignedInClients;
import dev.sluice.auth.session.SignInLinks;
import dev.sluice.auth.user.Users;
import dev.sluice.store.database.Database;
import dev.sluice.store.identity.SqlProfileStore;
import dev.sluice.store.oauth.SqlClientGrantStore;

/** The services that manage users. They work on the store, with the gateway up or down. */
public record People(Users users, SignedInClients clients, SignInLinks signInLinks) {
    public static People of(Installation installation) {
        Database database = installation.store().database();
        return new People(
                new Users(
                        new SqlProfileStore(database),
                        issuer -> installation
                                .configuration()
                                .auth()
                                .providers()
                                .byIssuer()
                                .containsKey(issuer),
                        installation.clock()),
                new SignedInClients(new SqlClientGrantStore(database), installation.clock()),
                new SignInLinks(installation::registry, installation.tickets()));
    }
}
