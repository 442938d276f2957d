package dev.sluice.auth.idp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.auth.fixture.Loopback;
import dev.sluice.auth.fixture.ManualClock;
import dev.sluice.auth.fixture.ManualRevisions;
import dev.sluice.auth.fixture.MemoryProfiles;
import dev.sluice.auth.fixture.MemoryUsers;
import dev.sluice.auth.fixture.Provider;
import dev.sluice.auth.user.Standings;
import dev.sluice.core.async.Futures;
import dev.sluice.core.identity.AuthenticationException;
import dev.sluice.core.identity.Caller;
import dev.sluice.core.problem.ProblemException;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.extension.RegisterExtension;

abstract class JwtFixture {
    @RegisterExtension
    final Loopback server = new Loopback();

    final ManualClock clock = new ManualClock();
    final ManualRevisions revisions = new ManualRevisions();
    final MemoryUsers users = new MemoryUsers();
    final Provider provider = new Provider(server, clock);
    IdentityProviders providers = provider.configured("");
    Executor outboundWork = Runnable::run;
    final MemoryProfiles profiles = new MemoryProfiles(users);
    final JwtAuthenticator jwts = new JwtAuthenticator(
            () -> providers,
            users,
            new Standings(profiles, any -> true, revisions, clock, Runnable::run),
            server.outbound(),
            revisions,
            clock,
            Runnable::run,
            work -> outboundWork.execute(work));

    Caller authenticate(String token) {
        return Futures.await(jwts.authenticate(token));
    }

    void assertAccepted(String token) {
        assertThat(authenticate(token).user().name()).isEqualTo("ana@example.com");
    }

    void assertRefused(String token, String why) {
        assertThatThrownBy(() -> authenticate(token))
                .isInstanceOf(AuthenticationException.class)
                .hasMessageContaining(why);
    }

    void assertUnchecked(String token) {
        assertThatThrownBy(() -> authenticate(token))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining("'acme' cannot be fetched");
    }

    int fetches() {
        return server.received(Provider.DISCOVERY).size();
    }
}
